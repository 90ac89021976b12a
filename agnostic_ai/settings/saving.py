"""Writes a setting for the user."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from agnostic_ai.base.approvals import setting_request
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked, read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.structured import parse_mapping, rewrite
from agnostic_ai.formats.text import decode


def save_setting(workspace: Workspace, section: str, values: dict[str, Any], *, is_own: bool) -> Path:
    """Write to the local manifest or the committed one, keeping the rest of the file."""
    names = workspace.local_manifests if is_own else workspace.manifests
    path = next(filter(os.path.lexists, names), names[0])
    label, boundary = workspace.label(path), Boundary(workspace)
    if workspace.is_global:
        workspace.private_folder(path.parent)
    elif path.is_symlink() and not boundary.may_follow(path):
        raise bad_input("a link leads out of the project's own files", "replace it with a file", label)
    with locked(path.parent):
        old = decode(read_bytes(path) or b"", label)
        data = parse_mapping(old.text, label)
        new = data | {section: (data.get(section) or {}) | values}
        if new != data:
            write_atomic(os.path.realpath(path), old.encode(rewrite(old.text, new, label)), durable=True)
    if is_own and not workspace.is_global and (not boundary.is_in_git or boundary.is_tracked(path)):
        # Git cannot show that the file is the user's, but the user has just chosen these values.
        boundary.approvals.add(setting_request((section, key), value) for key, value in values.items())
    return path
