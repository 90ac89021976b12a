"""Hooks and servers, changed to run from an installed plugin in somebody else's project."""

from __future__ import annotations

import re
from pathlib import Path

from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Asset, Spec
from agnostic_ai.model.target import At, Json
from agnostic_ai.native.hook_shell import GIT_ROOT, Wrapping, inner_script
from agnostic_ai.native.hook_words import ROOT_VARIABLE
from agnostic_ai.publishing.layout import FORMAT, INSTALLERS, ROOT, SCRIPTS
from agnostic_ai.registry import get_target
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import is_runtime_call, with_arguments
from agnostic_ai.render.hooks.dialects import dialect_of
from agnostic_ai.render.hooks.events import Inexpressible, event_of
from agnostic_ai.render.hooks.handlers import is_powershell
from agnostic_ai.render.hooks.scripts import quote_at, with_own_scripts

_MARK = "@plugin-root@"  # This stands for the root until its quotes are known.
_PROJECT = rf"\$\{{{ROOT_VARIABLE}(?::-[^}}]*)?\}}|\${ROOT_VARIABLE}|\$\{{workspaceFolder\}}|{re.escape(GIT_ROOT)}"
_OWN_PATH = rf"(?:(?:{_PROJECT})(?P<closing>\"?)/|(?<![\w./-])\./|(?<!/)){_MARK}"
_SCRIPT_PATH = r"(?<![\w./@-])(?:\./)?([\w.][\w./-]*)"
_SOURCE_FOLDER = r"(?<=[/\"' ])\.(?:agnostic-ai/scripts|[a-z-]+/hooks)/"
_SCRIPT_ENDINGS = (".sh", ".bash", ".py", ".js", ".cjs", ".mjs", ".ts", ".rb", ".php", ".ps1", ".jar")
# Copilot starts a plugin's hook in the plugin's folder, and Codex does not name the project's root.
_ENTER_PROJECT = (
    f'export {ROOT_VARIABLE}="${{{ROOT_VARIABLE}:-$(git rev-parse --show-toplevel 2>/dev/null || pwd)}}"; '
    f'cd "${ROOT_VARIABLE}" || exit 1; '
)


class ExportedProgram:
    """One hook or server, with the scripts that must go along. `Inexpressible` says why it cannot travel."""

    def __init__(self, ctx: Context, spec: Spec, project_root: Path) -> None:
        self.ctx = ctx
        self.spec = spec
        self.project_root = project_root
        self.target = get_target(FORMAT)
        self.scripts: dict[str, Asset] = {}  # The keys are paths in the plugin.

    def as_hook(self) -> Spec:
        spec = self.spec
        fields = spec.fields_for(FORMAT)
        if not spec.reaches(FORMAT) or dialect_of(self.ctx, self.target, fields) != FORMAT:
            raise Inexpressible(f"a plugin's hooks are written for {self.target.title}, and this one is not")
        if is_powershell(fields):
            raise Inexpressible("Codex and Copilot would run it in a POSIX shell")
        changed: Json = {}
        if "command" in fields:
            changed["command"] = [self._hook_command(command, fields) for command in fields["command"]]
        replaced = ("command", "args", "decision")
        native = {key: value for key, value in spec.native(FORMAT).items() if key not in replaced}
        kept = {key: value for key, value in spec.fields.items() if key not in replaced}
        self._note_hook_limits(fields)
        return spec._replace(fields=kept | changed | {f"x-{FORMAT}": native})

    def _hook_command(self, command: str, fields: Json) -> str:
        if fields.get("args"):
            command = with_arguments(command, fields["args"])
        if is_runtime_call(command):
            raise Inexpressible("it needs this program")
        command = re.sub(_OWN_PATH, _root_in_shell, self._with_scripts(command))
        wrapping = Wrapping(FORMAT, prints_verdict=fields.get("decision") == "stdout")
        return _ENTER_PROJECT + inner_script(command, wrapping)

    def _note_hook_limits(self, fields: Json) -> None:
        """The other harnesses run the same entry, with no translation."""
        on = event_of(self.ctx, fields)
        for target in self.ctx.targets:
            if target.name == FORMAT or not target.hooks:
                continue
            if not self.spec.reaches(target.name):
                self.ctx.note_leak(target, self.spec, "the plugin")
            elif on not in target.hooks.events or fields.get("type", "command") not in target.hooks.types:
                self.ctx.note(target, self.spec, f"{target.title} may not run this hook", "on")
            elif self.spec.native(target.name):
                message = f"`x-{target.name}` is left out, since the harnesses share a plugin's hooks"
                self.ctx.note(target, self.spec, message, f"x-{target.name}", WARNING)
            elif "if" in fields and "if" not in target.hooks.takes:
                note_lost(self.ctx, target, self.spec, "if", fields["if"])
            elif on in target.hooks.wire.adapts:
                message = "nothing translates its payload and reply in a plugin, so try it there"
                self.ctx.note(target, self.spec, message, "dialect", WARNING)

    def as_server(self) -> Spec:
        fields = dict(self.spec.fields)
        for installer in INSTALLERS:
            own = self.spec.fields_for(installer.target)
            if "command" not in own or not self.spec.reaches(installer.target):
                continue
            words = [self._with_scripts(word) for word in (own["command"], *own.get("args", ()))]
            if not any(_MARK in word for word in words):
                continue
            native, root = dict(self.spec.native(installer.target)), ROOT
            if not installer.expands_root:
                root = native["cwd"] = "."
                target = get_target(installer.target)
                self.ctx.note(target, self.spec, "it starts in the plugin's folder, to find its script", "cwd")
            command, *arguments = [re.sub(_OWN_PATH, root, word) for word in words]
            fields[f"x-{installer.target}"] = native | {"command": command, "args": arguments}
        return self.spec._replace(fields=fields)

    def _with_scripts(self, text: str) -> str:
        """The text with the mark before each script of the source. Render's own step finds them and their helpers."""
        assert self.target.hooks
        hooks = self.target.hooks._replace(scripts=At(f"{_MARK}/{SCRIPTS}"))
        scratch = Context(self.ctx.project, self.ctx.survey, [self.target], ())
        changed, _ = with_own_scripts(scratch, self.target, hooks, text)
        for output in scratch.outputs.values():
            path = output.path.removeprefix(f"{_MARK}/")
            self.scripts[path] = Asset(output.specs[0], output.value, output.mode or 0o644)
        if _MARK in re.sub(_OWN_PATH, "", changed):
            raise Inexpressible("a plugin lacks the path to its script; name that `.agnostic-ai/scripts/NAME`")
        self._refuse_project_scripts(changed)
        self._note_source_paths()
        return changed

    def _note_source_paths(self) -> None:
        for script in self.scripts.values():
            if found := re.search(_SOURCE_FOLDER, script.data.decode(errors="replace")):
                message = (
                    f"{script.file} names {found[0]}, which other projects lack; start from the script's own folder"
                )
                self.ctx.note(self.target, self.spec, message, "command", WARNING)

    def _refuse_project_scripts(self, text: str) -> None:
        """Some interpreters exit with 2 for a missing script, which would block every call in another project."""
        for path in re.findall(_SCRIPT_PATH, re.sub(rf"(?:{_PROJECT})\"?/", " ", text)):
            file = self.project_root / path
            if len(path) > 200 or "node_modules/" in path or not file.is_file():
                continue
            if path.endswith(_SCRIPT_ENDINGS) or ("/" in path and file.stat().st_mode & 0o100):
                raise Inexpressible(f"it runs {path}, which other projects lack; move that to .agnostic-ai/scripts/")


def _root_in_shell(found: re.Match[str]) -> str:
    """The root must expand in any quotes, and stay one word in none."""
    quote = quote_at(found.string, found.start())
    closing = found["closing"] or ""
    if quote == '"':
        return ROOT + closing
    return f'{quote}"{ROOT}"{quote}{closing}'
