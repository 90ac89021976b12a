"""How a harness turns its files into the first request of a session. Only the token count depends on this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from agnostic_ai.model.target import At, Key


class Listing(NamedTuple):
    """A list that tells the model what it may load later.

    A line may hold `{name}`, `{description}`, `{path}` and, for a rule, `{patterns}`.
    """

    line: str = "{name}: {description}\n"  # An item with a description gets this line.
    heading: int = 0  # This many bytes come with the first line.
    short_line: str = ""  # An item that gets no description has this line.
    budget: int | None = None  # Once the list has this many bytes, further items get the short line.
    short_unless_false: Key | None = None  # Every item gets the short line, until the user sets this key to false.
    longest_description: int | None = None  # A description is cut at this many characters.
    drops_longer: bool = False  # An item whose description is too long is left out instead.
    first_line_describes: bool = False  # An item with no description is described by the first line of its body.
    needs_description: bool = False  # An item that is still without a description is left out.
    is_recursive: bool = False  # Items are found at any depth beneath their folder.
    hiding_fields: tuple[str, ...] = ()  # An item with one of these fields is not listed at the start.
    # This names a file beside the item, and the key in it whose value false hides the item.
    hiding_key: tuple[str, ...] = ()


class FirstRequest(NamedTuple):
    """The defaults suit a harness that was not measured: whole texts, and a line for each skill and agent."""

    heading: int = 0  # This many bytes come with the first instruction file or rule.
    file_wrapper: int = 0  # This many bytes surround an instruction file.
    rule_wrapper: int = 0  # This many bytes surround a rule.
    import_wrapper: int = 0  # This many bytes surround an imported file.
    hook_wrapper: int = 0  # This many bytes surround the output of a start hook.
    names_files: bool = False  # Each wrapper also holds the file's full path.
    drops_comments: bool = False  # HTML comments on lines of their own are removed.
    keeps_frontmatter: bool = False  # The model sees a file's frontmatter too.
    import_hops: int = 5  # The harness follows imports to this depth.
    repeats_imports: bool = False  # Each instruction file gets its own copy of the files that it imports.
    pattern_fields: tuple[str, ...] = ()  # The first of these fields that a rule has makes it conditional.
    match_all: tuple[str, ...] = ("**",)  # A rule with only such patterns always loads.
    rules: Listing | None = None  # This is the list of conditional rules.
    skills: Listing = Listing()  # This is the list of skills.
    agents: Listing = Listing()  # This is the list of agents.
    commands: Listing | None = None  # Commands that the model sees share the budget of the skills.
    # Each kind maps to further places that the harness loads and that sync leaves alone.
    more_places: Mapping[str, tuple[At, ...]] = {}
