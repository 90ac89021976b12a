"""Finds what must not be published: ignored files, secrets and the paths of somebody's machine."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.base.file_names import with_any_separator
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.secrets import find_secret, is_secret_setting
from agnostic_ai.formats.yaml.reader import Verbatim
from agnostic_ai.lint.texts import LOCAL_LOGIN
from agnostic_ai.model.spec import Asset, Spec
from agnostic_ai.publishing.origin import Origin

# Examples and containers use these names, so they are nobody's.
_STAND_INS = "user|username|you|me|name|example|runner|node|ubuntu|vscode|linuxbrew|Shared"
_HOME_PATH = rf"(?:(?<![\w.}})-])/(?:home|Users)/|\b[A-Za-z]:\\+Users\\+)(?!(?:{_STAND_INS})\b)\w[\w.-]*[/\\]"


class Privacy:
    def __init__(self, origin: Origin, allowed: Sequence[str]) -> None:
        """The user has looked at the `allowed` files and folders, so they pass."""
        self.root = origin.workspace.root
        self.allowed = tuple(posixpath.normpath(path.replace("\\", "/")) + "/" for path in allowed)
        self.private = _private_files(origin)
        folders = [folder.as_posix() for folder in (self.root, Path.home()) if folder.name]
        own_paths = [rf"(?<![\w.}})~-])(?i:{with_any_separator(folder)})(?![\w-])" for folder in folders]
        self.machine_path = re.compile("|".join([_HOME_PATH, *own_paths]))

    def against_file(self, file: str) -> str:
        """The reason why the file is personal whatever it holds, if there is one."""
        if self._is_allowed(file):
            return ""
        if is_env_file(posixpath.basename(file)):
            return "an env file may hold secrets"
        return self.private.get(file, "")

    def against_asset(self, asset: Asset) -> str:
        if reason := self.against_file(asset.file):
            return f"{asset.file}: {reason}"
        return self._against_text(asset.file, asset.data.decode(errors="replace"))

    def against_spec(self, spec: Spec) -> str:
        """The reason names the place, and never the value."""
        if reason := self.against_file(spec.file):
            return reason
        if self._is_allowed(spec.file):
            return ""
        for name, value in _settings(spec.fields):
            if "$" not in value and not isinstance(value, Verbatim) and is_secret_setting(name, value):
                return f"`{name}` looks like a secret; write `${{NAME}}` to take it from the environment"
        return self._against_text(spec.file, "\n".join([*_lines(spec.fields), spec.body]))

    def _against_text(self, file: str, text: str) -> str:
        if self._is_allowed(file):
            return ""
        if found := self.machine_path.search(text):
            return f"{self._place(file, found[0])} names a path on somebody's machine"
        text = LOCAL_LOGIN.sub("://", text)
        if "\0" not in text and (secret := find_secret(text)):
            return f"{self._place(file, text[secret.start : secret.end])} holds what looks like {secret.kind}"
        return ""

    def _place(self, file: str, text: str) -> str:
        before, found, _ = (read_bytes(self.root / file) or b"").decode(errors="replace").partition(text)
        if not found:
            return file
        line = before.count("\n") + 1
        return f"{file}:{line}"

    def _is_allowed(self, file: str) -> bool:
        return f"{file}/".startswith(self.allowed)


def _private_files(origin: Origin) -> dict[str, str]:
    """The files that git ignores, or that a link brings in from a personal place, each with the reason."""
    if not origin.is_checkout:
        return {}
    files = [asset.file for asset in origin.project.scripts.values()]
    for spec in origin.project.specs:
        files += [spec.file, *(asset.file for asset in spec.assets.values())]
    real = {file: (origin.workspace.root / file).resolve() for file in files}
    reasons = Boundary(origin.workspace).off_limits(real.values())
    return {file: f"it is a file that {reasons[path]}" for file, path in real.items() if path in reasons}


def _settings(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each environment variable and header, at any depth."""
    for key, value in fields.items():
        if not isinstance(value, Mapping):
            continue
        if key in ("env", "headers", "http_headers"):
            yield from ((name, text) for name, text in value.items() if isinstance(text, str))
        else:
            yield from _settings(value)


def _lines(value: Any, key: str = "") -> Iterator[str]:
    """The values as lines. A list's words share one, since a flag may stand apart from its secret."""
    if isinstance(value, Mapping):
        for name, child in value.items():
            yield from _lines(child, f"{name}: ")
    elif isinstance(value, list):
        yield key + " ".join(line for child in value for line in _lines(child))
    else:
        yield f"{key}{value}"
