"""Check the manifest and every spec, and write nothing.

example:
  agnostic-ai validate
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.cli._sync_output import print_notes
from agnostic_ai.sync.report.summary import as_json
from agnostic_ai.sync.run import Options, run_sync

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    add_global_flag(parser)
    add_json_flag(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="list every note")


def run(args: argparse.Namespace) -> int:
    # Overlays and collisions show only in a render, so validate runs the pipeline and does not report drift.
    result = run_sync(open_workspace(args.is_global), Options(keep_edits=True))
    specs = len(result.source.personal.specs)
    if args.json:
        report = as_json(result, with_diffs=False)
        print_json(
            "validate", {"specs": specs} | {key: report[key] for key in ("targets", "errors", "warnings", "notes")}
        )
    else:
        print_notes(result, int(args.verbose))
        if not result.failures:
            print(f"Valid: {result.source.shared.manifest.file} and {count(specs, 'spec')}.")
    return 1 if result.failures else 0
