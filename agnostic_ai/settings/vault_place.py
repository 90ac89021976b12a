"""Which folder is a project's vault. The commands use it, and sync lets a model read it."""

from __future__ import annotations

from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.histories import mirrors_folder
from agnostic_ai.base.known_projects import known_project
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.settings.lookup import Setting
from agnostic_ai.settings.powers import vault_request

VAULT = "vault"  # This is the folder's name in a source folder, and in a project's mirror.


def vault_place(boundary: Boundary, chosen: Setting) -> Path:
    """The real path, whether or not it exists. Only the user's own settings can put it outside the project."""
    workspace = boundary.workspace
    folder, in_home = workspace.source / VAULT, home_workspace().source / VAULT
    is_named_by_project = chosen.value and chosen.base == workspace.root
    # A setting stays on the machine that made it, so another machine uses the copy that `home sync` brought.
    if not is_named_by_project and not inputs.lexists(folder):
        if carried := _carried_vault(workspace):
            return Path(inputs.real_path(carried))
        if not chosen.value and inputs.is_dir(in_home):
            return Path(inputs.real_path(in_home))
    if chosen.value:
        folder = chosen.path
    if not (chosen.value and chosen.is_trusted):
        request = vault_request(boundary, folder)
        if request and not boundary.grants(request):
            remedy = f"if that folder is yours, run `agnostic-ai trust` or `agnostic-ai vault init {folder.resolve()}`"
            raise bad_input(f"{request}, and only the repository names it", remedy)
    return Path(inputs.real_path(folder))


def _carried_vault(workspace: Workspace) -> Path | None:
    if workspace.is_global or not inputs.is_dir(mirrors_folder()):
        return None
    project = known_project(main_checkout(workspace).root)
    if project and project.history and inputs.is_dir(folder := mirrors_folder() / project.history / VAULT):
        return folder
    return None
