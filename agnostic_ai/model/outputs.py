"""What render takes besides the Project, and what it gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from agnostic_ai.base.workspace import SOURCE

# An output fills one slot of a file: one of these three, or an entry's address as JSON text.
FILE, BLOCK, PATTERNS = "file", "block", "patterns"

# A file with this mode is a link to a folder, and its bytes say where the link leads. Git stores links the same way.
LINK_MODE = 0o120777

NOTE, WARNING, UNSUPPORTED, CONFLICT = "note", "warning", "unsupported", "conflict"


PERSONAL_CONTEXT = SOURCE + "/local/state/context/{}.md"


class Survey(NamedTuple):
    """The few facts about the tree that placement needs."""

    user_home: str | None = None  # Only `--global` sets the user's home.
    moved_homes: Mapping[str, str] = {}  # Each Home that a variable or the system moves has its place here.
    # For each target, this maps its usual places in the home, such as `~/.claude/rules`, to where they really are.
    home_places: Mapping[str, Mapping[str, str]] = {}
    links: Mapping[str, str] = {}  # Each place behind a link maps to its real path.
    hand_written: Mapping[str, str] = {}  # Each instruction file maps to the user's text in it.
    foreign: Mapping[str, Mapping[str, Any]] = {}  # Each structured file maps to the user's data in it.
    committed: frozenset[str] = frozenset()  # Personal text must stay out of these files.
    git_prefix: str = ""
    moved_places: Mapping[str, Mapping[str, str]] = {}  # These are the results of each target's `relocate`.
    kept: Mapping[str, bytes] = {}  # These are the files that the `places` of servers, ignores and environments name.
    closed_folders: frozenset[str] = frozenset()  # No scoped rule may make a file in these folders.
    past_fallback: frozenset[str] = frozenset()  # These targets have their own file beside the user's fallback.
    # Where the last matching rule wins, each settings file that sync may write maps to all its data, sync's included.
    rule_files: Mapping[str, Mapping[str, Any]] = {}


class Output(NamedTuple):
    path: str  # The path starts at the project root, or is absolute for `--global`.
    slot: str
    value: Any  # A file has bytes, a block has text and an entry has data.
    kind: str
    targets: tuple[str, ...]
    specs: tuple[str, ...]  # The output is made from these source files.
    mode: int | None = None  # A copied file keeps its mode.
    ordered: bool = False  # The entry's position among our other entries has meaning.
    is_kept: bool = False  # The file was the user's before import, so it keeps its spelling while it means the same.

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.slot


class Note(NamedTuple):
    """Something that does not reach a target as written."""

    level: str  # WARNING marks a lost restriction and UNSUPPORTED a lost spec. CONFLICT stops the run.
    target: str
    kind: str
    spec: str
    field: str
    message: str

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.target, self.spec, self.message)))


class Rendered(NamedTuple):
    outputs: dict[tuple[str, str], Output]
    notes: list[Note]


class OnDisk(NamedTuple):
    data: bytes
    mode: int


class Claim(NamedTuple):
    """A slot whose content the source now holds. A block's claim covers the text around it too."""

    path: str
    slot: str
    targets: tuple[str, ...]
    is_users: bool = True  # This is false for an output, edited or not, since `clean` has nothing to give back.
    specs: tuple[str, ...] = ()
    is_kept: bool = False  # The file stays at its path, so no clone's `clean` may remove it.


def is_entry(slot: str) -> bool:
    return slot.startswith("[")
