"""The values that render hands to a target's own functions."""

from __future__ import annotations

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
    description: str
    globs: tuple[str, ...] = ()  # the scope among them; empty for a rule that always applies
    scope: str = ""
    on_request: bool = False  # `alwaysApply: false` with no patterns: the model or the user asks for it

    @property
    def is_always(self) -> bool:
        return not self.globs and not self.on_request

    @property
    def is_manual(self) -> bool:
        """With no description to go by, the model cannot ask for the rule, so only the user can."""
        return self.on_request and not self.description

    @property
    def joined_globs(self) -> str:
        """One comma-separated string, so with no comma inside a pattern."""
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
    decision: str
    capability: Capability
    spec: Spec

    @property
    def restricts(self) -> bool:
        return self.decision != "allow"


class Policy(NamedTuple):
    """The permissions that an agent works under, which its own list of tools must not undo."""

    rules: Sequence[Permission] = ()
    native: Sequence[Mapping[str, Any]] = ()  # These settings are written by hand, or under `x-<target>`.
    git_prefix: str = ""
    is_global: bool = False


class Limits(NamedTuple):
    allowed: list[Capability] | None  # None for all tools
    denied: list[Capability]
    readonly: bool
    note: Callable[[str, str], None]  # field and message, for what is narrower than asked
    warn: Callable[[str, str], None]  # likewise, for what is wider
    policy: Policy = Policy()

    @property
    def refused(self) -> list[Capability]:
        return list(dict.fromkeys([*self.denied, *map(Capability, WRITING_TOOLS if self.readonly else ())]))

    def warn_lists_lost(self) -> None:
        for field, is_set in (("tools", self.allowed is not None), ("disallowedTools", self.denied)):
            if is_set:
                self.warn(field, f"the `{field}` limit is lost: no tool list is known for its agents")


class Server(NamedTuple):
    transport: str
    command: str
    args: list[str]
    env: dict[str, str]
    url: str
    headers: dict[str, str]
    lifted: Json = {}  # fields of the harness's own that took references over


class NativeHook(NamedTuple):
    source: str
    event: str
    matcher: str
    handler: Json
    name: str = ""  # unique among the target's hooks


class Environment(NamedTuple):
    """All of a target's environment specs as one: for each key, the last file wins."""

    fields: Json
    sources: list[str]

    def write_keys(self, ctx: Context, target: Target, at: At, values: Json) -> None:
        for key, value in values.items():
            if value:
                ctx.entry(target, str(ctx.path(target, at)), (key,), value, "environments", self.sources[-1])
