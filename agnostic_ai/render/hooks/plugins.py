"""Hooks for harnesses that take code: one generated module that runs the commands."""

from __future__ import annotations

import json
import os
from collections.abc import Callable

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import NativeHook


def plugin_writer(module_file: str, template: str) -> Callable[[Context, Target, list[NativeHook]], None]:
    """A `Hooks.write` from a Jinja template beside the module. The template may include `run_hooks.js.j2`."""

    def write(ctx: Context, target: Target, hooks: list[NativeHook]) -> None:
        from jinja2 import Environment, FileSystemLoader

        assert target.hooks
        loader = FileSystemLoader([os.path.dirname(module_file), os.path.dirname(__file__)])
        table = [{"event": hook.event, "matcher": hook.matcher, **hook.handler} for hook in hooks]
        # The user's text enters only as a JSON value, never as template or code.
        content = (
            Environment(loader=loader, keep_trailing_newline=True)
            .get_template(template)
            .render(header=ctx.header([target], "// {}\n"), hooks=json.dumps(table, indent=2))
        )
        path = str(ctx.path(target, target.hooks.at, "hooks-file"))
        ctx.file([target], path, content, "hooks", dict.fromkeys(hook.source for hook in hooks))

    return write
