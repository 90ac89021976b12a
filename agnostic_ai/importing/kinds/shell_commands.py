"""A hook's command without what sync put around it, and with its scripts moved into the source."""

from __future__ import annotations

import re
import shlex
from contextlib import suppress

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.target import Hooks, Target
from agnostic_ai.render.hooks.commands import needs_helper, without_adapter
from agnostic_ai.render.hooks.entries import TARGET_VARIABLE
from agnostic_ai.sync.planning.adopt_imported import Claim

ROOT = "CLAUDE_PROJECT_DIR"  # the source's name for the project root
SCRIPTS = f"{SOURCE}/scripts"
_WRAPPERS = (
    r'\[ -z "(?:\$\{?\w+\}?)+" \] \|\| exit 0; ',
    r"command -v agnostic-ai >/dev/null 2>&1 \|\| exit 0; ",
    rf"export {TARGET_VARIABLE}=[\w-]+; ",
    rf'export {ROOT}="\$\(git rev-parse --show-toplevel\)[^"]*"; ',
    r'cd "\$\{?\w+\}?" \|\| exit 1; ',
    r"while \[ ! -d \.agnostic-ai \].*?; done; ",
)
_RUNTIME_CALL = r"(agnostic-ai hook .*?) --target [\w-]+( --event [\w-]+)?( --global)?"


def unwrapped(command: str, hooks: Hooks) -> str:
    with suppress(ValueError):  # quotes that do not pair up
        if not hooks.has_shell and len(words := shlex.split(command)) == 3 and words[:2] == ["sh", "-c"]:
            command = words[2]
    with suppress(ValueError):
        command = without_adapter(command)
    command = re.sub(f"^(?:{'|'.join(_WRAPPERS)})*", "", command.strip())
    if found := re.fullmatch(_RUNTIME_CALL, command):
        return found[1]
    if hooks.root_variable:
        command = re.sub(rf"(\$\{{?){hooks.root_variable}\b", rf"\g<1>{ROOT}", command)
    return re.sub(r"\$\(git rev-parse --show-toplevel\)(?=[\"/\s]|$)", f"${ROOT}", command)


def identity(command: str) -> str:
    """Equal for two spellings of one command: with or without quotes, the root's path, or a harness's folder."""
    command = re.sub(rf"\$\{{?(?:{ROOT}|HOME)\}}?/|(?<![\w.])[.~]/", "", re.sub(r"[\"']", "", command))
    return " ".join(re.sub(rf"\S*(?:{re.escape(SCRIPTS)}|\.[\w/-]+/hooks(?:/scripts)?)/", "", command).split())


def with_source_scripts(job: Job, target: Target, command: str) -> str:
    """Take the scripts that the command names in the target's folder for them, and name the source's copies."""
    assert target.hooks
    tree = job.tree
    folder = tree.paths.named_path(target, target.hooks.scripts, "hooks-dir")
    if not folder:
        return command
    files = dict(tree.files(tree.real(folder)))
    spellings = [folder]
    if tree.is_global:
        inner = tree.label(folder).removeprefix("~/")
        spellings += [f"{home}/{inner}" for home in ("~", "$HOME", "${HOME}")]
    named = "|".join(map(re.escape, sorted(files, key=len, reverse=True))) or "(?!)"
    elsewhere = "" if tree.is_global else r"(?<!~/)(?<!HOME/)(?<!HOME\}/)(?<!HOME\"/)"
    pattern = rf"(?<![\w.-]){elsewhere}(?:{'|'.join(map(re.escape, spellings))})/({named})(?![\w./-])"

    def repoint(found: re.Match[str]) -> str:
        before = re.split(r"[\s;&|(=]", command[: found.start()])[-1].strip("\"'")
        if before not in ("", "./") and ROOT not in before:  # some other folder of the same name
            return found[0]
        _take_script(job, target, found[1], files)
        return f"{SCRIPTS}/{found[1]}"

    return re.sub(pattern, repoint, command)


def _take_script(job: Job, target: Target, first: str, files: dict[str, str]) -> None:
    """With the helpers beside it that it names, as sync will copy them."""
    wanted = [first]
    for name in wanted:
        found = job.tree.read(files[name])
        if found is None:
            continue
        scripts = job.drafts.scripts
        known = scripts.get(f"{target.name}/{name}") or scripts.get(name)
        if job.tree.is_open(files[name], FILE):
            if known is None or known.data != found.data:
                job.drafts.add_script(name if known is None else f"{target.name}/{name}", found)
            job.claims_if_wanted.append(Claim(files[name], FILE, (target.name,)))
        wanted += [other for other in files if other not in wanted and needs_helper(name, found.data, other)]
