"""How each harness gets the indexes at a session's start, and what does not fit its cap."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.state_files import read_state
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace
from agnostic_ai.hooks.reply import size_of
from agnostic_ai.memory.briefing import WHOLE, briefing
from agnostic_ai.memory.facts.index import MAX_CHARACTERS
from agnostic_ai.memory.stores import Stores

if TYPE_CHECKING:
    from agnostic_ai.model.spec import Source
    from agnostic_ai.model.target import Target


class MemoryLoad(NamedTuple):
    target: str
    way: str
    characters: int  # This is the size of the start hook's text before it is cut, counted in `unit`.
    cap: int | None
    unit: str
    left_out: dict[str, tuple[str, ...]]  # These are the lines of each scope's index that do not fit.

    @property
    def excess(self) -> str:
        size = f"{self.characters:,} {self.unit}"
        return f"the indexes share one start text, which has {size} where {self.target} takes {self.cap:,}"


def cutting_loads(stores: Stores) -> list[MemoryLoad]:
    """The loads that lose lines. The source is rendered only if the text is long enough for that."""
    contexts = [_context(stores, path.stem) for path in (stores.workspace.state / "context").glob("[!.]*.md")]
    longest = max((len(text.encode()) for text in contexts), default=0)
    if len(briefing(stores, WHOLE[1], {}).text.encode(errors="replace")) + longest <= MAX_CHARACTERS:
        return []
    try:
        loads = harness_loads(stores)
    except InputError:  # A source that does not load names no harness, so the smallest room stands in.
        loads = [_measured(stores, "the strictest harness", "start hook", {}, MAX_CHARACTERS, "characters")]
    return [load for load in loads if load.left_out]


def harness_loads(stores: Stores) -> list[MemoryLoad]:
    """How each target gets the index, as the outputs that sync would write show it."""
    from agnostic_ai.load import load

    workspace = find_project()
    home = home_workspace()
    if workspace is None and not home.source.is_dir():
        return []
    source = load(workspace or home, "never")
    if workspace and "memory" not in source.personal.manifest.builtins and home.source.is_dir():
        home_source = load(home, "never")
        if "memory" in home_source.personal.manifest.builtins:  # The global hook runs in this project too.
            workspace, source = home, home_source
    return _loads(stores, workspace or home, source)


def _loads(stores: Stores, workspace: Workspace, source: Source) -> list[MemoryLoad]:
    # `memory add` imports this module and rarely gets here, so it must not pay for the pipeline's imports.
    from agnostic_ai import registry
    from agnostic_ai.render.memory import HOOK
    from agnostic_ai.sync.desired.own_memory import KIND as POINTER
    from agnostic_ai.sync.desired.selection import Filters, select_targets
    from agnostic_ai.sync.desired.wanted import gather
    from agnostic_ai.sync.state.disk import Disk
    from agnostic_ai.sync.state.records import read_records

    disk = Disk(workspace, source.elsewhere)
    records = read_records(disk)
    selection = select_targets(workspace, source, records, Filters())
    start_hooks = {spec.file for spec in source.personal.of_kind("hooks") if HOOK in spec.fields.get("command", ())}
    if not start_hooks:
        return [_unmeasured(name, "gets no index, since the `memory` builtin is off") for name in selection.own]
    kinds: dict[str, set[str]] = defaultdict(set)
    pointed: set[str] = set()
    for output in chain.from_iterable(gather(disk, records, source, selection).files.values()):
        if start_hooks.intersection(output.specs):
            for name in output.targets:
                kinds[name].add(output.kind)
        if output.kind == POINTER and output.value == stores.personal_facts.as_posix():
            pointed.update(output.targets)
    return [_load(stores, registry.get_target(name), kinds[name], name in pointed) for name in selection.own]


def _load(stores: Stores, target: Target, kinds: set[str], has_personal_index: bool) -> MemoryLoad:
    """`kinds` are those of the outputs that render made of the memory's start hook for this target."""
    from agnostic_ai.model.spec import INSTRUCTIONS

    ways = []
    loaded = {}
    if INSTRUCTIONS in kinds:
        ways.append("loads the project's index")
        loaded["project"] = WHOLE
    if has_personal_index and target.memory:
        loaded["personal"] = target.memory.cap
    if "hooks" not in kinds or target.hooks is None:
        return _unmeasured(target.name, "; ".join(ways) or "is told where the index is")
    wire = target.hooks.wire
    return _measured(stores, target.name, "; ".join([*ways, "start hook"]), loaded, wire.cap, wire.cap_unit)


def _unmeasured(target: str, way: str) -> MemoryLoad:
    return MemoryLoad(target, way, 0, None, "characters", {})


def _measured(
    stores: Stores, target: str, way: str, loaded: dict[str, tuple[int, int]], cap: int, unit: str
) -> MemoryLoad:
    """The user's personal instructions come in the same text, and take their room first."""
    measure = partial(size_of, dialect={"cap_unit": unit})
    context = _context(stores, target)
    whole = "\n\n".join(filter(None, [context, briefing(stores, WHOLE[1], loaded).text]))
    left_out = briefing(stores, cap - measure(context) - 2, loaded, measure).left_out
    return MemoryLoad(target, way, measure(whole), cap, unit, left_out)


def _context(stores: Stores, target: str) -> str:
    path = stores.workspace.state / "context" / f"{target}.md"
    return (read_state(stores.workspace, path) or b"").decode("utf-8-sig", "replace").strip()
