"""The project files that a fact names, and whether they are still there."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.memory.facts.store import Fact

_EXTENSIONS = (
    "bash|c|cc|cfg|cjs|clj|conf|cpp|cs|css|csv|dart|ex|exs|go|gradle|h|hpp|html|ini|ipynb|java|js|json|jsonc|jsx|kt|kts"
    "|lock|lua|md|mdx|mjs|php|proto|ps1|py|rb|rs|rst|scala|scss|sh|sql|svelte|swift|tf|toml|ts|tsx|txt|vue|xml|yaml|yml"
)
_PATH = re.compile(r"(?<![^\s`(\[\"'])(?:\./)?((?:[\w.-]+/)*[\w.-]*[\w-]/?)(?::\d+)*(?=[.,;:!?]*(?:[\s`)\]\"']|$))")
# Names such as Node.js look like files.
_PRODUCT_IN_CODE = r"^[A-Z][a-z]+\.js$"
_PRODUCT_IN_PROSE = r"^[^/]+\.(?:js|c|h)$|/[A-Z][a-z]+\.js$"
_MOST_FILES = 200_000


class ProjectFiles:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.git = Git(workspace.root)

    def missing(self, facts: Iterable[Fact]) -> list[tuple[Fact, int, str]]:
        """Each fact, line and path. Files that git ignores are left out, since a fresh clone has none of them."""
        absent = [
            (fact, line, path)
            for fact in facts
            if fact.scope != "global"
            for line, path in self._named(fact)
            if not self._has(path) and not os.path.lexists(fact.path.parent / path)
        ]
        ignored = self.git.ignored({path for _, _, path in absent})
        return [each for each in absent if each[2] not in ignored]

    def _named(self, fact: Fact) -> Iterator[tuple[int, str]]:
        seen = set()
        for line, text in [
            *enumerate(fact.body.split("\n"), fact.body_line),
            (1, re.sub(r"\S*…$", "", fact.description)),
        ]:
            for path in self.named_in(text):
                if path not in seen:
                    seen.add(path)
                    yield line, path

    def named_in(self, text: str) -> Iterator[str]:
        """The paths as they are written, whether or not they exist."""
        for line in text.split("\n"):
            for found in _PATH.finditer(line):
                is_code = line.count("`", 0, found.start()) % 2 == 1
                if self._is_path(found[1], is_code):
                    yield found[1]

    def locate(self, written: str) -> str | None:
        """The path from the root of the one file that is meant. None if no file or several may be."""
        if os.path.lexists(self.workspace.root / written):
            return written
        paths = [path for path in self._by_name.get(os.path.basename(written), ()) if path.endswith(f"/{written}")]
        if len(paths) != 1:
            return None
        return posixpath.normpath(paths[0][1:])

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in dict.fromkeys(self._listing.split("\n")):
            paths.setdefault(os.path.basename(path), []).append(path)
        return paths

    def _is_path(self, word: str, is_code: bool) -> bool:
        """Tells `src/app.py` from `origin/main`, `example.com/a.html`, `Node.js` and "and/or"."""
        first, slash, _ = word.partition("/")
        if ".." in word or len(word) > 200 or (slash and "." in first[1:]):
            return False
        if re.search(rf"[\w-]\.(?:{_EXTENSIONS})$", word):
            product = _PRODUCT_IN_CODE if is_code else _PRODUCT_IN_PROSE
            return not re.search(product, word)
        return bool(slash) and is_code and (word.endswith("/") or os.path.isdir(self.workspace.root / first))

    def _has(self, path: str) -> bool:
        """A fact may give a path from any folder, or a file's name alone."""
        if os.path.lexists(self.workspace.root / path):
            return True
        return f"/{path.rstrip('/')}\n" in self._listing or f"/{path.rstrip('/')}/" in self._listing

    @cached_property
    def _listing(self) -> str:
        names = os.fsdecode(self.git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0")
        deleted = set(os.fsdecode(self.git.run("ls-files", "-z", "--deleted")).split("\0"))
        if self.git.top is None:
            names += self._walked()
        return "".join(f"/{name}\n" for name in names if name not in deleted)

    def _walked(self) -> list[str]:
        names: list[str] = []
        for folder, folders, files in os.walk(self.workspace.root):
            folders[:] = [name for name in folders if name not in ("node_modules", ".venv")]
            inside = os.path.relpath(folder, self.workspace.root).replace(os.sep, "/")
            names += [f"{inside}/{name}" for name in files]
            if len(names) >= _MOST_FILES:
                break
        return names
