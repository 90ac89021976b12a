"""Which folder is a project's vault, and which part of it holds the originals. Commands, sync and the guard ask."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.settings.lookup import Setting
from agnostic_ai.settings.powers import vault_request

if TYPE_CHECKING:
    from agnostic_ai.base.boundary import Boundary

ORIGINALS = "raw"
VAULT = "vault"  # This is the folder's name in a source folder, and in a project's mirror.


def vault_place(boundary: Boundary, chosen: Setting) -> Path:
    """The real path, whether or not it exists. Only the user's own settings can put it outside the project."""
    folder, is_trusted = chosen_folder(boundary.workspace, chosen)
    if not is_trusted:
        request = vault_request(boundary, folder)
        if request and not boundary.grants(request):
            remedy = f"if that folder is yours, run `agnostic-ai trust` or `agnostic-ai vault init {folder.resolve()}`"
            raise bad_input(f"{request}, and only the repository names it", remedy)
    return Path(inputs.real_path(folder))


def chosen_folder(workspace: Workspace, chosen: Setting) -> tuple[Path, bool]:
    """The folder that the settings lead to, and whether the user chose it. Otherwise the checkout did."""
    folder, in_home = workspace.source / VAULT, home_workspace().source / VAULT
    is_named_by_project = chosen.value and chosen.base == workspace.root
    # A setting stays on the machine that made it, so another machine uses the copy that `home sync` brought.
    if not is_named_by_project and not inputs.lexists(folder):
        if carried := _carried_vault(workspace):
            return carried, True
        if not chosen.value and inputs.is_dir(in_home):
            return in_home, True
    if chosen.value:
        return chosen.path, chosen.is_trusted
    return folder, False


def is_original(name: str) -> bool:
    """Whether the path in the vault is among the user's sources, which are kept as they came."""
    return name.partition("/")[0].lower() == ORIGINALS


def _carried_vault(workspace: Workspace) -> Path | None:
    # The guard loads this module for each edit, and seldom gets this far.
    from agnostic_ai.base.histories import mirrors_folder
    from agnostic_ai.base.known_projects import known_project
    from agnostic_ai.base.personal import main_checkout

    if workspace.is_global or not inputs.is_dir(mirrors_folder()):
        return None
    project = known_project(main_checkout(workspace).root)
    if project and project.history and inputs.is_dir(folder := mirrors_folder() / project.history / VAULT):
        return folder
    return None
