"""The manifest's version gate."""

from __future__ import annotations

import operator
import re

from agnostic_ai import __version__
from agnostic_ai.base.errors import Findings, Problem

_COMPARE = {">=": operator.ge, "<=": operator.le, "<": operator.lt, "=": operator.eq}


def check_requires(text: str, file: str, line: int | None, findings: Findings) -> None:
    names_go_release = False
    for term in re.sub(r"([<>=])\s+", r"\1", text).split():
        found = re.fullmatch(r"(>=|<=|<|=)?v?([0-9]{1,9}(?:\.[0-9]{1,9}){0,2})", term)
        if found is None:
            remedy = "write terms such as `>=1.0.0` or `<2.0.0`, with spaces between them"
            findings.errors.append(Problem(f"`requires` cannot hold `{term}`", remedy, file, line))
            continue
        sign, wanted = found[1] or "=", _numbers(found[2])
        if sign != ">=" and wanted < (1, 0, 0):
            names_go_release = True
        elif not _COMPARE[sign](_numbers(__version__), wanted):
            message = f"this project requires agnostic-ai {term}, and this is {__version__}"
            findings.errors.append(Problem(message, "install a matching version, or change `requires`", file, line))
    if names_go_release:
        message = f"`requires: {text}` names a release of the Go program, so it is not enforced"
        findings.warnings.append(Problem(message, 'write ">=1.0.0" if everyone uses this one', file, line))


def _numbers(version: str) -> tuple[int, ...]:
    return (*map(int, version.split(".")), 0, 0)[:3]
