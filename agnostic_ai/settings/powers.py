"""The settings that need more than a checkout's word, and whether each of them counts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.base import inputs
from agnostic_ai.base.approvals import Request, setting_request

if TYPE_CHECKING:
    from agnostic_ai.base.boundary import Boundary
    from agnostic_ai.base.git import Git

Keys = tuple[str, ...]

RUNS = "runs a command"
SUGGESTS = "sends your conversations to a command"
LOOSENS = "can loosen the guards of your home"
VAULT_PATH = ("vault", "path")
POWERS: dict[Keys, str] = {
    ("workflow", "gate", "check"): RUNS,
    ("workflow", "tests", "command"): RUNS,
    ("memory", "suggest", "command"): SUGGESTS,
    ("memory", "suggest", "auto"): SUGGESTS,
    ("memory", "suggest", "turns"): SUGGESTS,
    ("memory", "suggest", "timeout"): SUGGESTS,
    ("search", "model"): "loads a model",
    ("search", "semantic"): "lets a search download a model",
    VAULT_PATH: "moves the vault",
    ("guards", "allow", "commands"): LOOSENS,
    ("guards", "allow", "paths"): LOOSENS,
    ("guards", "allow", "rules"): LOOSENS,
    ("guards", "main-branches"): LOOSENS,
    ("workflow", "gate", "until"): LOOSENS,
    ("workflow", "gate", "allow"): LOOSENS,
}

TRUSTED = "trusted"  # The value is the user's own, or the user has approved it.
UNCONFIRMED = "unconfirmed"  # The value is in a local manifest that no repository can show to be the user's.
REFUSED = "refused"


def value_at(settings: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        if not isinstance(settings, Mapping):
            return None
        settings = settings.get(key)
    return settings


def standings(boundary: Boundary, settings: Mapping[str, Any], local: Mapping[str, Any]) -> dict[str, str]:
    """The standing of each powerful setting that has a value, by its dotted name."""
    found = {}
    for keys, request in _requests(settings):
        standing = _standing_of_own(boundary, keys, settings, local)
        if standing != TRUSTED and boundary.approvals.has(request):
            standing = TRUSTED
        found[request.subject] = standing
    return found


def requests_of(boundary: Boundary, settings: Mapping[str, Any], local: Mapping[str, Any]) -> Iterator[Request]:
    """What the manifests ask for, approved or not."""
    for keys, request in _requests(settings):
        is_switched_off = keys == ("search", "semantic") and not value_at(settings, keys)
        if keys == VAULT_PATH or is_switched_off:
            continue
        if _standing_of_own(boundary, keys, settings, local) != TRUSTED:
            yield request


def filter_requests(git: Git) -> list[Request]:
    """The filters of the repository's own config, such as git-crypt's, which a copy of a commit needs."""
    return [
        Request(f"git config {key}", command, f"runs a command when sync looks at a commit: {command}")
        for key, command in git.own_programs.items()
        if key.startswith("filter.") and not key.endswith(".clean")
    ]


def vault_request(boundary: Boundary, folder: Path) -> Request | None:
    """What a vault asks for when the checkout chooses its folder, by `vault.path` or by a link."""
    real = Path(inputs.real_path(folder))
    if folder == boundary.workspace.source / "vault" and boundary.is_plain(folder, real):
        return None
    reason = boundary.reason_against_link(folder, real)
    if not reason and boundary.off_limits(_pages(real)):
        reason = "holds pages that are personal or that git ignores"
    if not reason:
        return None
    label = boundary.workspace.label(real)
    return Request("vault.path", f"folder {label}", f"puts the vault in {label}, which {reason}")


def _pages(folder: Path) -> Iterator[Path]:
    for top, folders, names in inputs.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        yield from (Path(top, name) for name in names if name.lower().endswith(".md"))


def _requests(settings: Mapping[str, Any]) -> Iterator[tuple[Keys, Request]]:
    for keys, power in POWERS.items():
        if (value := value_at(settings, keys)) is not None:
            yield keys, setting_request(keys, value, power)


def _standing_of_own(boundary: Boundary, keys: Keys, settings: Mapping[str, Any], local: Mapping[str, Any]) -> str:
    if boundary.workspace.is_global:
        return TRUSTED
    if value_at(local, keys) != value_at(settings, keys) or not boundary.has_own_local_manifest:
        return REFUSED
    if boundary.is_in_git:
        return TRUSTED
    return UNCONFIRMED
