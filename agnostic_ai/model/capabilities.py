"""What a tool list or a permission names, in neutral words or in Claude's."""

import re
from typing import NamedTuple

CLAUDE_TOOLS = {
    "read": ("Read",),
    "edit": ("Edit",),
    "write": ("Write",),
    "shell": ("Bash",),
    "web": ("WebFetch", "WebSearch"),
    "delete": (),
}


class Capability(NamedTuple):
    """A tool by Claude's name, which most harnesses copy, or `mcp` with `server` or `server/tool`."""

    tool: str
    argument: str = ""

    def __str__(self) -> str:
        if self.tool == "mcp":
            return "mcp__" + self.argument.replace("/", "__", 1)
        if self.argument:
            return f"{self.tool}({self.argument})"
        return self.tool

    @property
    def command_prefix(self) -> str | None:
        """The words of `Bash(git diff:*)` or `Bash(git diff *)`."""
        found = re.fullmatch(r"([^*]+?)[: ]\*", self.argument)
        if found and self.tool == "Bash":
            return found[1]
        return None

    @property
    def command_glob(self) -> str:
        return re.sub(r":\*$", " *", self.argument) or "*"


def parse_capability(text: str) -> list[Capability] | None:
    """None for a word that we do not know. A capitalised word is taken for one of Claude's tools."""
    if text.startswith("mcp:"):
        return _server_capability(text.removeprefix("mcp:"))
    if text.startswith("mcp__"):
        return _server_capability(text.removeprefix("mcp__").replace("__", "/", 1))
    found = re.fullmatch(r"([A-Za-z]\w*|\*)(?:\((.*)\))?", text, re.DOTALL)
    if found is None:
        return None
    word, argument = found[1], found[2] or ""
    if word == "web" and argument:
        return [Capability("WebFetch", argument)]
    if word in CLAUDE_TOOLS:
        return [Capability(tool, argument) for tool in CLAUDE_TOOLS[word]]
    if word[0].islower():
        return None
    return [Capability(word, argument)]


def _server_capability(name: str) -> list[Capability] | None:
    if not name:
        return None
    return [Capability("mcp", name.removesuffix("/*"))]


def capabilities(texts: list[str]) -> list[Capability]:
    """The capabilities of a list that has been checked."""
    return list(dict.fromkeys(found for text in texts for found in parse_capability(text) or ()))
