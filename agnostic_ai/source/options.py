"""Reads a target's option from a YAML file of its own, in place of the manifest."""

from __future__ import annotations

from typing import Any

from agnostic_ai.base.errors import Findings
from agnostic_ai.formats.text import read_text
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.model.spec import Asset
from agnostic_ai.model.target import Target
from agnostic_ai.source.schema import Conformer


def option_from_file(target: Target, option: str, asset: Asset) -> Any:
    """The file's data, checked as if it stood at `outputs.<target>.<option>`. An empty file gives None."""
    value, lines = parse_yaml(read_text(asset.data, asset.file), asset.file)
    if value is None:
        return None
    place = ("outputs", target.name, option)
    findings = Findings()
    lines_in_place = {place: 1} | {(*place, *path): line for path, line in lines.items()}
    conformer = Conformer(asset.file, lines_in_place, findings, warn_unknown=False)
    checked = conformer.conform({"outputs": {target.name: {option: value}}}, "manifest")
    findings.raise_errors()
    return checked["outputs"][target.name][option]
