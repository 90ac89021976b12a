"""The official client, against the installed command, over stdio."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from support import BIN


def talk(project, story):
    async def main():
        arguments = ["mcp", "--project", str(project.root)]
        server = StdioServerParameters(command=str(BIN / "agnostic-ai"), args=arguments, env=dict(os.environ))
        async with Client(server, read_timeout_seconds=120) as client:

            async def call(tool, is_error=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == is_error, result
                return result.content[0].text

            await story(client, call)

    asyncio.run(main())


def test_a_client_searches_reads_and_proposes(project, home):
    project.spec("memory/MEMORY.md", "- [Goal](goal.md): the quarter's goal\n")
    project.spec("memory/goal.md", "---\nexpires: 2020-03-31\n---\nShip the beta\n")
    project.spec("vault/wiki/long.md", "".join(f"line {number} of a long page\n" for number in range(1, 2001)))
    project.write("notes.md", "not memory\n")
    home.write("private.md", "not memory\n")

    async def story(client, call):
        assert [tool.name for tool in (await client.list_tools()).tools] == ["search", "read", "propose"]
        (hit,) = (await client.call_tool("search", {"query": "beta", "sources": ["facts"]})).structured_content["hits"]
        for name in (hit["path"], "goal.md", "goal"):
            text = await call("read", path=name)
            assert text.startswith("[EXPIRED 2020-03-31]") and "Ship the beta" in text
        assert "the quarter's goal [EXPIRED" in await call("read")

        assert await call("search", query='walrus" OR (') == "Nothing found."
        project.spec("memory/entries/dev/tips.md", "- the walrus came later\n")
        assert "the walrus came later" in await call("search", query="walrus", role="dev")

        start = await call("read", path="../vault/wiki/long.md")
        line = int(start.rpartition("line=")[2].rstrip("]"))
        assert f"line {line - 1} of" in start
        assert (await call("read", path="../vault/wiki/long.md", line=line)).startswith(f"line {line} of")
        for path in ("notes.md", "../home/private.md", str(home / "private.md"), "agnostic-ai.yaml"):
            assert "not memory" not in await call("read", is_error=True, path=path)

        assert (await call("propose", text="Deploy on Mondays")).startswith("Queued")
        assert (await call("propose", text="deploy on mondays")).startswith("Not queued")
        assert "looks like" in await call("propose", is_error=True, text="the key is ghp_" + "a1B2" * 9)
        await call("propose", is_error=True, text="Another", name="../escape")
        assert await call("search", query="Mondays") == "Nothing found."

    talk(project, story)
    (proposal,) = (project / ".agnostic-ai/local/inbox").glob("*.md")
    assert "Deploy on Mondays" in proposal.read_text()


def test_without_the_extra(project, monkeypatch):
    monkeypatch.delitem(sys.modules, "agnostic_ai.memory.server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    assert '-m pip install "mcp>=' in project.run("mcp", status=2).err
