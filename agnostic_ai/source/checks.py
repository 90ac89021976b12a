"""What a schema cannot say about a spec. These run on the merged layers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agnostic_ai import registry
from agnostic_ai.base.errors import Findings, Problem
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import enters_git
from agnostic_ai.formats.yaml.reader import Verbatim
from agnostic_ai.model.capabilities import CLAUDE_TOOLS, parse_capability
from agnostic_ai.model.events import COMMON_EVENTS
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.kinds import PROMPT_KINDS
from agnostic_ai.model.spec import Fields, Project, Spec
from agnostic_ai.source.slips import slips_in

NOT_IN_HOME = r"(?<!~/)(?<!HOME/)(?<!HOME}/)(?<!HOME\"/)(?<!HOME}\"/)"
SCRIPT_REFERENCE = re.compile(rf"(?<![\w.-]){NOT_IN_HOME}\.agnostic-ai/scripts/([^\s\"'`;&|()<>]+)")


def check_project(project: Project, findings: Findings) -> None:
    findings.errors += _shared_places(project)
    for spec in project.specs:
        if not spec.fields.get("disabled"):
            findings.errors += _errors(spec, project)
            findings.warnings += _warnings(spec)
            findings.warnings += slips_in(spec)


def _errors(spec: Spec, project: Project) -> Iterator[Problem]:
    if spec.kind in _VIEW_CHECKS:
        routed = spec.fields.get("target") or spec.fields.get("targets")
        named = [key[2:] for key in spec.fields if key.startswith("x-")]
        for target in routed or ["", *named]:
            yield from _VIEW_CHECKS[spec.kind](spec, spec.fields_for(target))
    yield from _capabilities(spec)
    yield from _places(spec)
    if spec.kind == "hooks":
        yield from _missing_scripts(spec, project)


def _warnings(spec: Spec) -> Iterator[Problem]:
    if spec.kind == "rules" and not spec.body:
        yield spec.problem("the rule has no text, so nothing is written", "add some below the frontmatter")
    elif spec.kind == "hooks":
        yield from _rule_as_matcher(spec)
    elif spec.kind == "mcps":
        yield from _literal_secrets(spec)
        yield from _unusable_fields(spec)
    elif spec.kind == "skills" and (len(spec.name) > 64 or " " in spec.name):
        remedy = "use up to 64 lower-case letters, digits and `-`"
        yield spec.problem(f"harnesses may skip a skill named `{spec.name}`", remedy, "name")


def scope_of(spec: Spec, fields: Fields) -> str:
    return str(fields.get("scope") or spec.scope).replace("\\", "/").removeprefix("./").rstrip("/")


def _scope(spec: Spec, fields: Fields) -> Iterator[Problem]:
    scope = scope_of(spec, fields)
    if fields.get("scope") and (not is_inner_path(scope) or enters_git(scope) or re.search(r"[*?{]|^~", scope)):
        remedy = "name a folder in the project, such as `packages/api`; patterns go in `globs`"
        yield spec.problem(f"`scope` cannot be `{fields['scope']}`", remedy, "scope")


def _hook(spec: Spec, fields: Fields) -> Iterator[Problem]:
    for check in (_hook_event, _hook_matcher, _hook_action, _hook_decision, _hook_dialect):
        yield from check(spec, fields)


def _hook_dialect(spec: Spec, fields: Fields) -> Iterator[Problem]:
    name = fields.get("dialect")
    if name is not None and not (name in registry.all_names() and registry.get_target(name).hooks):
        yield spec.problem(f"`{name}` is no target with hooks", "name one, such as `claude`", "dialect")


def _hook_event(spec: Spec, fields: Fields) -> Iterator[Problem]:
    if "on" not in fields and "event" not in fields:
        yield spec.problem("the hook has no event", "add `on: before-tool` or another event")
    elif "on" in spec.fields and "event" in spec.fields:
        yield spec.problem("`on` and `event` are both set", "keep one", "event")
    event = fields.get("event", "")
    for meant in COMMON_EVENTS.values():
        if event[:1].isupper() and event != meant and event.lower() == meant.lower():
            yield spec.problem(f"unknown event `{event}`", f"did you mean `{meant}`?", "event")


def _hook_matcher(spec: Spec, fields: Fields) -> Iterator[Problem]:
    if "match" in fields and fields.get("on") not in ("before-tool", "after-tool"):
        yield spec.problem("`match` needs `on: before-tool` or `on: after-tool`", "change `on`, or remove it", "match")
    if "match" in spec.fields and "matcher" in spec.fields:
        yield spec.problem("`match` and `matcher` are both set", "keep one", "matcher")


def _hook_action(spec: Spec, fields: Fields) -> Iterator[Problem]:
    needed = {"command": ["command"], "http": ["url"], "mcp_tool": ["server", "tool"], "prompt": ["prompt"]}
    for field in needed[fields.get("type", "command")]:
        has_blank_command = field == "command" and any(not str(line).strip() for line in fields.get(field) or ())
        if not fields.get(field) or has_blank_command:
            yield spec.problem(f"the hook has no `{field}`", "add one", field)


def _hook_decision(spec: Spec, fields: Fields) -> Iterator[Problem]:
    is_gate = fields.get("on") == "before-tool" or fields.get("event") == COMMON_EVENTS["before-tool"]
    is_posix = fields.get("type", "command") == "command" and fields.get("shell") != "powershell"
    if "decision" in fields and not (is_gate and is_posix and "commandWindows" not in fields):
        yield spec.problem("`decision` needs `on: before-tool` and a POSIX command", "remove it", "decision")


def _server(spec: Spec, fields: Fields) -> Iterator[Problem]:
    if fields.get("command") and fields.get("url"):
        yield spec.problem("`command` and `url` are both set", "keep one", "url")
    needed = "command"
    if fields.get("type") != "stdio" and (fields.get("type") or fields.get("url")):
        needed = "url"
    if not fields.get(needed):
        yield spec.problem(f"the server has no `{needed}`", "add one", "type")


_VIEW_CHECKS = {"rules": _scope, "skills": _scope, "reviews": _scope, "hooks": _hook, "mcps": _server}


def _capabilities(spec: Spec) -> Iterator[Problem]:
    if spec.kind == "settings":
        permissions = spec.fields.get("permissions", {})
        lists = [("permissions", permissions.get(decision, ())) for decision in ("allow", "ask", "deny")]
    elif spec.kind == "agents":
        lists = [(field, spec.fields.get(field, ())) for field in ("tools", "can", "disallowedTools")]
        if "tools" in spec.fields and "can" in spec.fields:
            yield spec.problem("`tools` and `can` are both set", "keep one", "can")
    elif spec.kind in ("skills", "commands"):
        lists = [("allowed-tools", spec.fields.get("allowed-tools", ()))]
    else:
        return
    for field, texts in lists:
        for text in texts:
            if parse_capability(text) is None:
                known = [*CLAUDE_TOOLS, "Bash", "Grep", "Glob", "mcp:<server>"]
                yield spec.problem(f"unknown capability `{text}`", suggestion(text, known), field)


def _places(spec: Spec) -> Iterator[Problem]:
    for paths in spec.fields.get("places", {}).values():
        for path in paths:
            inner = path.removeprefix("~/")
            if not is_inner_path(inner) or enters_git(inner) or inner.startswith("~"):
                remedy = "name a path from the project root, such as `.cursor/rules/api.mdc`, or in the home from `~/`"
                yield spec.problem(f"`places` cannot hold `{path}`", remedy, "places")
            elif spec.kind == "skills" and not path.endswith("/SKILL.md"):
                yield spec.problem(f"`places` cannot hold `{path}`", "name the skill's `SKILL.md`", "places")


def _shared_places(project: Project) -> Iterator[Problem]:
    """A spec that was copied to start another still names the first one's files."""
    first: dict[str, Spec] = {}
    for spec in project.specs:
        if spec.fields.get("disabled") or spec.kind not in PROMPT_KINDS:
            continue
        paths = {path for target in spec.fields.get("places", {}) for path in spec.all_places(target)}
        for path in sorted(paths):
            if spec.kind == "rules" and path.rpartition("/")[0] == scope_of(spec, spec.fields):
                continue  # A folder's instruction file can hold several rules.
            if (other := first.setdefault(path, spec)) is not spec:
                yield spec.problem(f"{other.file} has the place `{path}` too", "remove it from the newer one", "places")


def named_scripts(hook: Spec) -> Iterator[str]:
    """The paths under `scripts/` that the hook's commands name."""
    for text in (*hook.fields.get("command", ()), *hook.fields.get("args", ()), hook.fields.get("commandWindows", "")):
        yield from SCRIPT_REFERENCE.findall(text)


def _missing_scripts(spec: Spec, project: Project) -> Iterator[Problem]:
    for name in named_scripts(spec):
        if not any(
            name in (script, script.partition("/")[2]) or script.startswith(f"{name} ") for script in project.scripts
        ):
            yield spec.problem(f"there is no .agnostic-ai/scripts/{name}", "add it, or correct the path", "command")


def _rule_as_matcher(spec: Spec) -> Iterator[Problem]:
    if found := re.fullmatch(r"(Bash|Edit|Write|Read|WebFetch)\((?!\.\*\))[^?|]+\)", spec.fields.get("matcher", "")):
        message = "a matcher sees only the tool's name, so this hook never fires"
        yield spec.problem(message, f"write `matcher: {found[1]}` and `if: {found[0]}`", "matcher")


def _unusable_fields(spec: Spec) -> Iterator[Problem]:
    fields = spec.fields
    for field in ("args", "env"):
        if fields.get("url") and fields.get(field):
            yield spec.problem(f"`{field}` has no effect on a remote server", "use `headers`, or remove it", field)
    if fields.get("headers") and fields.get("command") and not fields.get("url"):
        yield spec.problem("`headers` has no effect on a local server", "use `env`, or remove it", "headers")
    for field in ("env", "headers"):
        for name, value in fields.get(field, {}).items():
            if not isinstance(value, Verbatim) and (bare := re.fullmatch(r"(?:\w+ )?\$([A-Z_][A-Z\d_]*)", value)):
                message = f"only some harnesses expand `${bare[1]}`"
                yield Problem(message, f"write `${{{bare[1]}}}`", spec.file, spec.lines.get((field, name)))
    if re.match(r"[\w.-]+ ", fields.get("command", "")):
        yield spec.problem("`command` is one program, and no shell splits it", "move the rest to `args`", "command")


def _literal_secrets(spec: Spec) -> Iterator[Problem]:
    if "env" not in spec.fields and "headers" not in spec.fields:
        return
    from agnostic_ai.base.secrets import is_secret_setting

    for field in ("env", "headers"):
        for name, value in spec.fields.get(field, {}).items():
            if not isinstance(value, Verbatim) and "${" not in value and is_secret_setting(name, value):
                remedy = "write `${NAME}` to take it from the environment, or tag it `!literal`"
                yield Problem(f"`{name}` looks like a secret", remedy, spec.file, spec.lines.get((field, name)))
