"""The MCP server. It reads only what search covers, and writes only to the review queue."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from agnostic_ai import __version__
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.memory.facts.index import INDEX, pointers, read_index
from agnostic_ai.memory.facts.recalls import record_recalls
from agnostic_ai.memory.facts.store import find_fact, parse_fact, read_facts
from agnostic_ai.memory.layers import LayerName
from agnostic_ai.memory.search.documents import named_document, read_document
from agnostic_ai.memory.search.searcher import DEFAULT_LIMIT, Searcher, checked_within
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.wording import checked_name

INSTRUCTIONS = (
    "The memory that all coding agents on this project share. Call `read` with no path at the start of a task, "
    "`search` before you work something out again, and `propose` what a later session will need."
)
READ_AT_ONCE = 20_000  # This is a number of characters.


def build_server() -> MCPServer:
    server = MCPServer("agnostic-ai", instructions=INSTRUCTIONS, version=__version__, log_level="WARNING")
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    queues = ToolAnnotations(destructive_hint=False, idempotent_hint=True, open_world_hint=False)
    server.add_tool(search, annotations=reads)
    server.add_tool(read, annotations=reads, structured_output=False)
    server.add_tool(propose, annotations=queues, structured_output=False)
    return server


def search(
    query: str,
    sources: list[LayerName] | None = None,
    role: Annotated[str, Field(description="only this role's entries and notes")] = "",
    category: Annotated[str, Field(description="only entries of this category")] = "",
    limit: Annotated[int, Field(ge=1, le=100)] = DEFAULT_LIMIT,
) -> CallToolResult:
    """Search the project's memory: facts, long-term entries, the vault, handoffs and past conversations."""
    with _stores() as stores:
        searcher = Searcher(stores)
        hits = searcher.search(query, checked_within(sources, role or None, category or None), limit)
        record_recalls(stores, [hit.path for hit in hits if hit.is_fact])
    lines = [hit.summary(stores.workspace, query) for hit in hits] or ["Nothing found."]
    text = "\n".join(lines + [f"warning: {problem}" for problem in searcher.warnings])
    found: dict[str, Any] = {"hits": [hit.fields(stores.workspace) for hit in hits]}
    return CallToolResult(content=[TextContent(text=text)], structured_content=found)


def read(
    path: Annotated[str, Field(description="a hit's path, a link in the index, or a fact's name")] = "",
    line: Annotated[int, Field(ge=1, description="the line to start at")] = 1,
) -> str:
    """Read a file of the memory. With no path, read the index: one line for each fact."""
    with _stores() as stores:
        if path:
            return _from_line(_file(stores, path), line)
        return _from_line(_indexes(stores), line)


def propose(
    text: Annotated[str, Field(description="one fact that the code and git history do not give; never a secret")],
    reason: Annotated[str, Field(description="why it is worth keeping")] = "",
    name: str = "",
    description: Annotated[str, Field(description="one line that says when it matters")] = "",
    type: Literal["user", "feedback", "project", "reference"] | None = None,
    scope: Literal["project", "personal", "global"] = "project",
) -> str:
    """Propose a fact. It is remembered only once the user accepts it."""
    with _stores() as stores:
        name = name and checked_name(name, "fact's name")
        draft = inbox.Proposal(text, "mcp", reason, scope=scope, name=name, description=description, type=type or "")
        proposal = inbox.propose(stores, draft)
    if proposal is None:
        return "Not queued: this is already remembered, waiting or decided."
    return f"Queued as {proposal.id}. The user decides with `agnostic-ai memory review`."


@contextmanager
def _stores() -> Iterator[Stores]:
    """Opened for each call, so that changed settings apply. Bad input reaches the model with its remedy."""
    try:
        yield open_stores()
    except (InputError, OSError) as error:
        raise ToolError(str(error)) from None


def _file(stores: Stores, asked: str) -> str:
    document = named_document(stores, find_vault(stores), asked)
    if document is None and ("/" in asked or "\\" in asked):
        raise bad_input(f"`{asked}` is not a file of the memory", "give a path that `search` returned")
    path = Path(document.path) if document else find_fact(stores, asked).path
    text = read_document(str(path))
    if (document and document.layer.shape != "fact") or path.name == INDEX:
        return text
    record_recalls(stores, [path])
    return parse_fact(text, path).mark + text


def _indexes(stores: Stores) -> str:
    parts = []
    for scope, folder in stores.scopes.items():
        if lines := read_index(stores, scope):
            marks = {fact.name: fact.mark for fact in read_facts(stores, scope)}
            for pointer in pointers(lines):
                lines[pointer.line - 1] = f"{lines[pointer.line - 1]} {marks.get(pointer.fact, '')}".rstrip()
            parts.append("\n".join([f"{stores.workspace.label(folder / INDEX)} ({scope}):", *lines]))
    return "\n\n".join(parts) or "There are no facts yet."


def _from_line(text: str, first: int) -> str:
    lines, size = text.split("\n")[first - 1 :], 0
    for taken, line in enumerate(lines):
        size += len(line) + 1
        if size > READ_AT_ONCE and taken:
            return "\n".join([*lines[:taken], f"[{len(lines) - taken} more lines; go on with line={first + taken}]"])
    return "\n".join(lines)
