"""What a model must be allowed, so that it can do what the builtins tell it to."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from agnostic_ai.model.context import Context
    from agnostic_ai.model.target import Target
    from agnostic_ai.model.values import Permission

GRANTS = "grants"  # This is the kind of the outputs, and the manifest's key.


class Needs(NamedTuple):
    commands: Sequence[str]  # The model runs commands that start with these words.
    whole_commands: Sequence[str]  # The model runs these as they stand. With a flag, they would write.
    skills: Sequence[str]  # The model loads these skills.
    # The model reads files in these folders. Each starts with `/`, `~/` or `**/`, and may hold a `*`.
    folders: Sequence[str] = ()
    restrictions: Sequence[Permission] = ()  # No grant may undo one of these rules of the source.
    native: Sequence[Mapping[str, Any]] = ()  # No grant may undo a rule in these settings of the harness.


class Grants(NamedTuple):
    """How a harness in its default mode is given the needs."""

    # It writes outputs of the kind `GRANTS`, and is given the path of the settings file.
    write: Callable[[Context, Target, str, Needs], None] | None = None
    # The grant names folders, so in a project it goes in the personal twin of the settings file.
    is_personal: bool = False
    # Its sandbox refuses writes outside the working folder, so a hook files them after each shell command.
    is_sandboxed: bool = False
    keys: tuple[tuple[str, ...], ...] = ()  # The grant adds to these lists in the settings, so import leaves them.
    # The harness lists these names in an ignore file beside the twin, unless sync has made that file first.
    ignored_beside: tuple[str, ...] = ()
    reads_outside: bool = True  # Its file tool can be let read ignored files, and files outside the project.
