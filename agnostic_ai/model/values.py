"""The values that render hands to a target's own functions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from agnostic_ai.base.workspace import enters_git
from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.globs import expand_braces, folder_of
from agnostic_ai.model.patterns import WRITING_TOOLS as WRITING_TOOLS
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import At, Json, Target


class Rule(NamedTuple):
    description: str  # This says when the rule applies. It may be empty.
    # The rule applies to these patterns, which include its scope. A rule without any has no file condition.
    globs: tuple[str, ...] = ()
    scope: str = ""  # The rule belongs to this folder of the project.
    on_request: bool = False  # The rule has no patterns, and loads when the model or the user asks for it.
    name: str = ""  # Only a rule that is about to be written has its name.

    @property
    def is_always(self) -> bool:
        return not self.globs and not self.on_request

    @property
    def is_manual(self) -> bool:
        """With no description to go by, the model cannot ask for the rule, so only the user can."""
        return self.on_request and not self.description

    @property
    def joined_globs(self) -> str:
        """The patterns as one comma-separated string. No pattern may then hold a comma."""
        return ",".join(dict.fromkeys(part for glob in self.globs for part in expand_braces(glob)))

    def folders(self, from_globs: bool = True) -> list[str]:
        """The folders that make up exactly what the rule applies to, if there are such."""
        found = [folder_of(part) for glob in self.globs for part in expand_braces(glob)]
        folders = sorted({folder for folder in found if folder})
        if None in found or any(map(enters_git, folders)) or (not from_globs and folders != [self.scope]):
            return []
        return [folder for folder in folders if not any(folder.startswith(f"{other}/") for other in folders)]


DECISIONS = ("allow", "ask", "deny")


class Permission(NamedTuple):
    decision: str  # This is one of DECISIONS.
    capability: Capability  # The decision is about this tool and argument.
    spec: Spec  # This spec states the permission.

    @property
    def restricts(self) -> bool:
        return self.decision != "allow"


class Policy(NamedTuple):
    """The permissions that an agent works under, which its own list of tools must not undo."""

    rules: Sequence[Permission] = ()  # These are the permissions of the settings specs.
    native: Sequence[Mapping[str, Any]] = ()  # These settings are written by hand, or under `x-<target>`.
    git_prefix: str = ""  # This is the path from the repository's root to the project.
    is_global: bool = False  # The agent is written for a user and not for a project.


class Limits(NamedTuple):
    allowed: list[Capability] | None  # The agent may use only these tools. None allows all.
    denied: list[Capability]  # The agent may not use these tools.
    readonly: bool  # The agent may not change files.
    note: Callable[[str, str], None]  # Call it with a field and a message where the result allows less than was asked.
    warn: Callable[[str, str], None]  # Call it with a field and a message where the result allows more than was asked.
    policy: Policy = Policy()  # The agent works under these permissions.

    @property
    def refused(self) -> list[Capability]:
        refused = list(self.denied)
        if self.readonly:
            refused.extend(map(Capability, WRITING_TOOLS))
        return list(dict.fromkeys(refused))

    def warn_lists_lost(self) -> None:
        for field, is_set in (("tools", self.allowed is not None), ("disallowedTools", self.denied)):
            if is_set:
                self.warn(field, f"the `{field}` limit is lost: no tool list is known for its agents")


class Server(NamedTuple):
    transport: str  # This is "stdio", "http" or "sse".
    command: str  # A local server starts with this program.
    args: list[str]  # The program gets these arguments.
    env: dict[str, str]  # The program gets these variables.
    url: str  # A remote server is at this address.
    headers: dict[str, str]  # Each request to a remote server has these headers.
    lifted: Json = {}  # These fields of the harness's own have taken over references to variables.


class NativeHook(NamedTuple):
    source: str  # This is the file of the hook's spec.
    event: str  # This is the harness's name for the event.
    matcher: str  # This is the matcher in the harness's tool names. An empty one matches all.
    handler: Json  # This is the entry as the harness takes it.
    name: str = ""  # No other hook of the target has this name.


class Environment(NamedTuple):
    """All of a target's environment specs as one: for each key, the last file wins."""

    fields: Json  # These are the merged fields.
    sources: list[str]  # These are the files of the specs.

    def write_keys(self, ctx: Context, target: Target, at: At, values: Json) -> None:
        for key, value in values.items():
            if value:
                ctx.entry(target, str(ctx.path(target, at)), (key,), value, "environments", self.sources[-1])
