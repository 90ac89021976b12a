"""Show the project on one screen: specs, outputs, what each harness loads, and what needs attention.

example:
  agnostic-ai status
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Mapping

from agnostic_ai.base.spelling import count, some
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.doctor.finding import LEVELS, tally
from agnostic_ai.doctor.inspection import Inspection, inspect_project
from agnostic_ai.doctor.run import diagnose
from agnostic_ai.memory.facts.store import fact_paths
from agnostic_ai.memory.stores import stores_of
from agnostic_ai.memory.upkeep.inbox import waiting_paths
from agnostic_ai.model.spec import BUILTIN
from agnostic_ai.sync.report.drift import find_drift
from agnostic_ai.sync.state.backups import list_backups

GROUP = "Start here"


def configure(parser: argparse.ArgumentParser) -> None:
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    inspection = inspect_project(open_workspace(args.is_global), as_check=True)
    workspace, project = inspection.workspace, inspection.project
    own = [spec for spec in project.specs if spec.layer != BUILTIN]
    kinds, layers = Counter(spec.kind for spec in own), Counter(spec.layer for spec in own)
    drifts, findings, memory = find_drift(inspection.run), diagnose(inspection), _memory(inspection)
    files, backups = len(inspection.run.wanted.files), len(list_backups(workspace))
    root = workspace.source if workspace.is_global else workspace.root
    if args.json:
        report = {"root": str(root), "targets": inspection.run.selection.active, "builtins": project.manifest.builtins}
        outputs = {"files": files, "in_sync": not drifts, "drift": {drift.path: drift.state for drift in drifts}}
        counts = {"specs": kinds, "layers": layers, "memory": memory, "backups": backups}
        health = {level: sum(finding.level == level for finding in findings) for level in LEVELS}
        tokens = {load.target.name: load.tokens for load in inspection.loads}
        print_json("status", {**report, **outputs, **counts, "tokens": tokens, "findings": health})
        return 0
    states = _listed(Counter(drift.state for drift in drifts))
    rows = {
        "Home" if workspace.is_global else "Project": str(root),
        "Targets": ", ".join(f"{load.target.name} (~{load.tokens:,} tokens)" for load in inspection.loads) or "none",
        "Specs": ", ".join(f"{kind} {number}" for kind, number in kinds.items()) or "none",
        "Layers": _listed(layers) if len(layers) > 1 else "",
        "Builtins": ", ".join(project.manifest.builtins),
        "Outputs": f"{states} ({some(d.path for d in drifts)})" if drifts else f"{count(files, 'file')}, in sync",
        "Memory": _listed(memory) and f"facts: {_listed(memory)}",
        "Backups": f"{backups}; {inspection.command('restore')} lists them" if backups else "",
        "Health": tally(findings) + (f"; see {inspection.command('doctor')}" if findings else ""),
    }
    print("\n".join(f"{name:<10}{text}" for name, text in rows.items() if text))
    return 0


def _memory(inspection: Inspection) -> dict[str, int]:
    stores = stores_of(inspection.workspace, inspection.project.manifest.data)
    facts = {scope: len(fact_paths(stores, scope)) for scope in ("project", "personal")}
    return facts | {"to review": len(waiting_paths(stores))}


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number} {name}" for name, number in counts.items() if number)
