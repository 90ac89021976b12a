"""The Codex app's local environment."""

import shlex

from agnostic_ai import plugin as api

ENVIRONMENT = api.At(".codex/environments/environment.toml")


def write_environment(ctx: api.Context, target: api.Target, environment: api.Environment) -> None:
    fields = environment.fields

    def script(key: str) -> api.Json | None:
        if key not in fields:
            return None
        return {"script": "\n".join(fields[key])}

    document = {
        "version": 1,
        "name": fields.get("name", "default"),
        "setup": {"script": "", **(script("setup") or {}), "win32": script("setup-windows")},
        "cleanup": script("cleanup"),
        "actions": [_action(command) for command in fields.get("dev-commands", ())] or None,
    }
    content = ctx.header([target], "# {}\n") + api.dump_toml(document)
    ctx.file([target], str(ctx.path(target, ENVIRONMENT)), content, "environments", environment.sources)


def _action(command: api.Json) -> api.Json:
    words = command["command"]
    steps = []
    if "cwd" in command:
        steps.append(f"cd {shlex.quote(command['cwd'])}")
    steps += [f"export {shlex.quote(f'{name}={value}')}" for name, value in command.get("env", {}).items()]
    if len(words) > 1:
        steps.append(shlex.join(words))
    else:
        steps += words  # One string is a whole command line already.
    line = " && ".join(steps)
    return {"name": command["name"], "icon": command.get("icon", "run"), "command": line}


_KEYS = {
    "name": api.Key(ENVIRONMENT, ("name",)),
    "setup": api.Key(ENVIRONMENT, ("setup", "script")),
    "setup-windows": api.Key(ENVIRONMENT, ("setup", "win32", "script")),
    "cleanup": api.Key(ENVIRONMENT, ("cleanup", "script")),
    "dev-commands": api.Key(ENVIRONMENT, ("actions",)),
}
ENVIRONMENTS = api.Environments(
    (ENVIRONMENT,), ("setup", "setup-windows", "cleanup", "dev-commands"), write_environment, keys=_KEYS
)
