"""The packages of a monorepo that a call picks, as with `pnpm --filter` or `npm --workspace`."""

from __future__ import annotations

import os
import re
from fnmatch import fnmatchcase
from functools import cached_property
from glob import glob

from agnostic_ai.guards.scripts.package import Package, packages_above
from agnostic_ai.guards.scripts.package_calls import PackageCall
from agnostic_ai.guards.scripts.script import text_in

_ANY_DEPTH = (".", "*", "*/*", "*/*/*")  # `**` is followed this deep, since it would else search all of node_modules.
# Importing PyYAML would take the hook a quarter longer, so pnpm's list is found by a pattern.
_PNPM_LIST = r"(?m)^packages\s*:(.*(?:\n(?:[ \t#-].*)?)*)"


def picked_packages(call: PackageCall) -> list[Package]:
    """A filter that also asks for a package's dependencies or dependents gives the named package alone."""
    above = packages_above(call.folder)
    monorepo = next((found for found in map(_Monorepo, above) if found.patterns), None)
    if monorepo is None:
        return _outside_monorepo(call, above[:1])
    if call.filters:
        packages = monorepo.filtered(call)
    elif not call.takes_all_at_root:
        packages = []
    elif above[0] is monorepo.root:
        packages = monorepo.members
    else:
        packages = above[:1]
    if call.takes_root:
        return [monorepo.root, *packages]
    return packages


def _outside_monorepo(call: PackageCall, nearest: list[Package]) -> list[Package]:
    if not call.filters:
        return nearest
    return [package for package in nearest if any(_has_name(package, name) for name in call.filters)]


class _Monorepo:
    """The members that this package lists. It has no patterns if it is no root of a monorepo."""

    def __init__(self, root: Package) -> None:
        self.root = root
        self.patterns = _pnpm_patterns(root.folder) or _own_patterns(root)

    @cached_property
    def members(self) -> list[Package]:
        folders: set[str] = set()
        for pattern in self.patterns:
            if pattern.startswith("!"):
                folders -= {folder for folder in folders if self._is_excluded(folder, pattern[1:])}
            elif ".." not in pattern and not os.path.isabs(pattern):
                folders |= _package_folders(self.root.folder, pattern)
        return [Package(folder) for folder in sorted(folders - {self.root.folder})]

    def _is_excluded(self, folder: str, pattern: str) -> bool:
        from agnostic_ai.model.globs import covers

        name = os.path.relpath(folder, self.root.folder).replace(os.sep, "/")
        return covers(pattern.removesuffix("/**"), name)

    def filtered(self, call: PackageCall) -> list[Package]:
        wanted = [text for text in call.filters if not text.startswith("!")] or ["*"]
        picked = {package for text in wanted for package in self._matching(text, call.folder)}
        for text in call.filters:
            if text.startswith("!"):
                picked.difference_update(self._matching(text[1:], call.folder))
        return sorted(picked, key=lambda package: package.folder)

    def _matching(self, text: str, folder: str) -> list[Package]:
        """The packages that one filter names. The root counts only if no wildcard names it."""
        text = text.removeprefix("...").removesuffix("...")
        candidates = self.members
        if "*" not in text:
            candidates = [self.root, *self.members]
        if text.startswith((".", "{")):
            folders = _package_folders(folder, text.strip("{}"))
            return [package for package in candidates if package.folder in folders]
        return [package for package in candidates if _has_name(package, text)]


def _has_name(package: Package, pattern: str) -> bool:
    """The scope may be left out, so `db` names `@shop/db`."""
    return fnmatchcase(package.name, pattern) or fnmatchcase(package.name.partition("/")[2], pattern)


def _package_folders(base: str, pattern: str) -> set[str]:
    patterns = {pattern.replace("**", depth, 1) for depth in _ANY_DEPTH}
    files = [file for each in patterns for file in glob(f"{each}/package.json", root_dir=base)]
    own_files = [file for file in files if "node_modules" not in file]
    return {os.path.dirname(os.path.normpath(os.path.join(base, file))) for file in own_files}


def _pnpm_patterns(folder: str) -> list[str]:
    text = text_in(os.path.join(folder, "pnpm-workspace.yaml"))
    listing = "".join(re.findall(_PNPM_LIST, text))
    words = re.findall(r"#.*|([^\s\[\],'\"]+)", listing)  # A comment gives an empty word.
    return [word for word in words if word not in ("", "-")]


def _own_patterns(package: Package) -> list[str]:
    patterns = package.fields.get("workspaces")
    if isinstance(patterns, dict):
        patterns = patterns.get("packages")
    if not isinstance(patterns, list):
        return []
    return [pattern for pattern in patterns if isinstance(pattern, str) and pattern.isprintable()]
