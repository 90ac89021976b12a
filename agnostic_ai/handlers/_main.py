"""Native payload to Event, to one handler, to native reply. Any status but 0 would block the user somewhere."""

from __future__ import annotations

import json
import os
import select
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.base.workspace import Workspace, find_project, home_workspace, project_at
from agnostic_ai.handlers._failures import drop_broken_streams, failure_notice, knows_personal_store, tell
from agnostic_ai.hooks.event import Event, Reply, field
from agnostic_ai.hooks.reply import native_reply, refuses_by_status
from agnostic_ai.native.hook_events import portable_event
from agnostic_ai.native.hook_words import PROBE_EVENT
from agnostic_ai.settings.cache import read_cache

if TYPE_CHECKING:
    from agnostic_ai.handlers._contract import Handler

MAX_PAYLOAD = 64 * 2**20
PAYLOAD_WAIT = 5  # This is in seconds.
_SHOW_STORES = ("memory", "handoff-hook")  # What a sandbox refused is filed before these builtins speak.
_WRITE_TO_PERSONAL_STORE = ("archive", "handoff-hook")


def main(arguments: list[str]) -> int:
    name, flags = (arguments[0], arguments[1:]) if arguments else ("", [])
    options: dict[str, str] = {}
    is_guard = False
    event = None
    try:
        options = _options(flags)
        handler = _handler(name)
        is_guard = handler.IS_GUARD
        if unknown := options.keys() - {"target", "event", "global", *handler.FLAGS}:
            raise ValueError(f"unknown flag --{min(unknown)}")
        event = _event(handler, options)
        if event is not None:
            return _run(name, handler, event)
    except Exception as error:
        _report(name, options, f"{type(error).__name__}: {error}", is_guard, event)
    finally:
        drop_broken_streams()
    return 0


def _run(name: str, handler: Handler, event: Event) -> int:
    """A builtin also tells the user of settings that do not load. A user's own hook is left alone."""
    if name == "run":
        return _say(event, handler.handle(event))
    settings = event.settings()
    notice = failure_notice(event, settings, name)
    if event.name == "session-start" and handler.BUILTIN in _SHOW_STORES:
        from agnostic_ai.memory.outbox import file_kept

        notice = "\n".join(filter(None, [notice, *file_kept(event.cwd)]))
    reply = Reply()
    if handler.BUILTIN not in _WRITE_TO_PERSONAL_STORE or knows_personal_store(settings):
        reply = handler.handle(event) or reply
    return _say(event, reply._replace(notice="\n".join(filter(None, [notice, reply.notice]))))


def read_payload() -> dict[str, Any]:
    data = sys.stdin.buffer.read(MAX_PAYLOAD) if _has_input() else b""
    payload = json.loads(data.decode("utf-8-sig", "replace")) if data.strip() else {}
    if not isinstance(payload, dict):
        raise ValueError("the payload is not a JSON object")
    return payload


def _has_input() -> bool:
    """A harness writes its payload at once. A script that calls us may leave the pipe open and silent."""
    if sys.stdin is None or sys.stdin.isatty():
        return False
    try:
        return bool(select.select([sys.stdin], [], [], PAYLOAD_WAIT)[0])
    except (OSError, ValueError):  # Windows cannot wait on a pipe
        return True


def _options(flags: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    words = iter(flags)
    for word in words:
        if word == "--":
            return options | {"argv": json.dumps(list(words))}
        if not word.startswith("--"):
            raise ValueError(f"unexpected argument {word}")
        key, has_value, value = word[2:].partition("=")
        options[key] = value if has_value or key == "global" else next(words, "")
    return options


def _handler(name: str) -> Handler:
    module = f"agnostic_ai.handlers.{name.replace('-', '_')}"
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if module.startswith(error.name or "?"):
            raise ValueError(f"unknown hook `{name}`") from None
        raise


def _event(handler: Handler, options: dict[str, str]) -> Event | None:
    """None if there is nothing to do: the project's own copy of this hook runs, or the session has started before."""
    payload = _payload(handler)
    if payload.get("hook_event_name") == PROBE_EVENT:
        print(PROBE_EVENT)
        return None
    cwd = _working_folder(payload)
    project = find_project(cwd)
    cwd = cwd.resolve()
    if project is None and "global" not in options:  # The agent has wandered out of the project that has the hook.
        project = find_project()
    target = options.get("target") or os.environ.get("AGNOSTIC_AI_TARGET") or "claude"

    home = home_workspace()
    has_home = ("global" in options or project is None) and home.source.is_dir()
    cache = {}
    if has_home:
        cache = read_cache(home)
    elif project:
        cache = read_cache(project)
    dialect = cache.get("dialects", {}).get(target) or _dialect(target)
    name = options.get("event") or portable_event(payload.get("hook_event_name"), dialect["events"]) or handler.EVENT
    if name == "session-start" and _has_started_before(payload, dialect):
        return None
    event = Event(name, target, payload, dialect, project or _bare_project(cwd), cache, cwd, options)
    if has_home and project:
        from agnostic_ai.handlers._home_copy import event_for_home_copy

        own = event_for_home_copy(handler, event)
        if own is None:
            _say(event, None)  # Some harnesses take silence as a refusal.
            return None
        event = own
    if dialect["step_counter"]:
        from agnostic_ai.hooks.steps import is_repeat

        if is_repeat(event, handler.handle.__module__):
            return None
    return event


def _payload(handler: Handler) -> dict[str, Any]:
    """A session's start needs nothing from its payload, so only the other hooks fail on a bad one."""
    try:
        return read_payload()
    except ValueError:
        if handler.EVENT != "session-start":
            raise
        return {}


def _working_folder(payload: dict[str, Any]) -> Path:
    roots = field(payload, "workspace_roots", "workspacePaths", "workspaceRoots") or ()
    for place in (payload.get("cwd"), *roots):
        if not isinstance(place, str):
            continue
        if sys.platform == "win32" and place.startswith("/") and place[2:3] == ":":
            place = place[1:]  # Cursor writes a drive as in a URL: `/c:/Users`.
        if os.path.isdir(place):
            return Path(place)
    return Path.cwd()


def _has_started_before(payload: dict[str, Any], dialect: dict[str, Any]) -> bool:
    return bool(dialect["start_flag"]) and _field(payload, dialect["start_flag"]) is False


def _field(payload: Any, path: list[str]) -> Any:
    for key in path:
        payload = payload.get(key) if isinstance(payload, dict) else None
    return payload


def _dialect(target: str) -> dict[str, Any]:
    from agnostic_ai.settings.cache_builder import dialect_of

    return dialect_of(target)


def _bare_project(cwd: Path) -> Workspace:
    from agnostic_ai.base.git import Git

    return project_at(Git(cwd).top or cwd)


def _say(event: Event, reply: Reply | None) -> int:
    reply = reply or Reply()
    text = reply.verbatim or native_reply(event, reply)
    if text and sys.stdout is not None:
        sys.stdout.buffer.write(text.encode(errors="replace") + b"\n")
        sys.stdout.flush()
        if linger := event.dialect.get("linger"):
            time.sleep(linger)
    if refuses_by_status(event, reply):
        sys.stderr.buffer.write(reply.block.encode(errors="replace") + b"\n")
        return 2
    return reply.status


def _report(name: str, options: dict[str, str], cause: str, is_guard: bool, event: Event | None) -> None:
    from contextlib import suppress

    from agnostic_ai.hooks.log import log_failure

    outcome = "did not run, so this call was not checked" if is_guard else "did not run"
    message = f"agnostic-ai hook {name} {outcome}: {cause}"
    tell(message)
    with suppress(Exception):
        workspace = find_project() or home_workspace()
        if event and event.workspace.source.is_dir():
            workspace = event.workspace
        log_failure(workspace, name, options.get("target", ""), cause)
        if is_guard:
            dialect = _dialect(options.get("target", "claude"))
            _say(Event("before-tool", "", {}, dialect, workspace, {}, workspace.root), Reply(notice=message))
