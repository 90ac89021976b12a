"""Commands that run other commands."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import CONTAINER_TOOLS, SOME, UNKNOWN, Command, CommandOptions, names
from agnostic_ai.guards.shells.batches import BATCH_RUNNERS

# Each wrapper has the flags that take a value, and how many operands stand before the command.
_WRAPPERS = {
    "sudo": ("u g h p C D R T U r t user group host prompt chdir role type", 0),
    "doas": ("u C", 0),
    "env": ("u C S unset chdir split-string", 0),
    "nice": ("n adjustment", 0),
    "ionice": ("c n class classdata", 0),
    "stdbuf": ("i o e", 0),
    "time": ("f o format output", 0),
    "exec": ("a", 0),
    "timeout": ("s k signal kill-after", 1),
    "flock": ("w E timeout", 1),
    "systemd-run": ("u p unit property", 0),
    "taskset": ("", 1),
    "strace": ("e o p s", 0),
    "npx": ("p package", 0),
    "dotenv": ("e f v file", 0),
    # After `time`, `coproc` or `!`, the grammar takes the keywords of a compound command for programs.
    **dict.fromkeys(names("{ ! if then elif else while until do"), ("", 0)),
    **dict.fromkeys(names("chronic cross-env xvfb-run winpty wsl torsocks proxychains lvm"), ("", 0)),
    **dict.fromkeys(
        names("command builtin nohup setsid busybox caffeinate unbuffer pkexec unshare coproc bunx uvx shx"), ("", 0)
    ),
}
# These run a command as `uv run COMMAND` does.
_RUNNERS = names(
    "uv poetry pipenv pdm hatch rye pixi bundle pnpm npm yarn conda mamba micromamba mise asdf pyenv rbenv"
    " direnv devbox dotenv dotenvx doppler op infisical"
)
# Unlike npm, these start an installed program by its bare name, as in `pnpm tsx seed.ts`.
_BARE_RUNNERS = ("pnpm", "yarn", "bun")
_INSTALLED_PROGRAMS = names("turbo tsx ts-node node dotenv cross-env shx rimraf")
_EXEC_TOOLS = (*CONTAINER_TOOLS, "kubectl", "oc")
_RUNNER_FLAGS = "with python p env-file n name prefix project directory f"


def inner_commands(command: Command) -> list[Command]:
    name = command.name
    if name in BATCH_RUNNERS:
        return BATCH_RUNNERS[name](command)
    if name in _RUNNERS and command.arguments[:1] in (["run"], ["exec"], ["dlx"]):
        if _runs_own_script(command):
            return []
        return [Command(_run_by_tool(command), command.cwd, command.stdin)]
    if name in _BARE_RUNNERS and not _INSTALLED_PROGRAMS.isdisjoint(command.arguments[:1]):
        return [Command(command.arguments, command.cwd, command.stdin)]
    if command.words[:3] == ["git", "submodule", "foreach"]:
        script = " ".join(CommandOptions(command.words[3:], stop_at_operand=True).operands)
        return [Command(["sh", "-c", script], command.path(SOME))]
    if name in ("ssh", "tmux") or (name in _EXEC_TOOLS and "exec" in command.arguments):
        from agnostic_ai.guards.shells.carriers import carried_by

        return carried_by(command)
    if name in _WRAPPERS:
        return _wrapped(command)
    return []


def _runs_own_script(command: Command) -> bool:
    """`npm run shutdown` runs a script of the project, and not the program of that name.

    If `package.json` does not show the script, one that is given arguments is taken for the program that it is named
    after, as in `npm run rimraf -- dist`. The script `env` is built in, and prints the environment.
    """
    if command.name == "mise":  # Only `mise exec` starts a program.
        return command.arguments[0] == "run"
    if command.name not in ("npm", "pnpm", "yarn") or command.arguments[0] != "run":
        return False
    from agnostic_ai.guards.scripts.package_scripts import package_scripts

    words = _run_by_tool(command)
    return (len(words) == 1 and words != ["env"]) or bool(package_scripts(command))


def _run_by_tool(command: Command) -> list[str]:
    words = CommandOptions(command.arguments[1:], _RUNNER_FLAGS, stop_at_operand=True).operands
    if command.name == "mise" and "--" in words:  # Tool versions come first.
        return words[words.index("--") + 1 :]
    if command.name == "direnv":  # A folder comes first.
        return words[1:]
    return words


def _wrapped(command: Command) -> list[Command]:
    valued, skipped = _WRAPPERS[command.name]
    options = CommandOptions(command.arguments, valued, stop_at_operand=True)
    if command.name == "command" and options.has("v V"):
        return []
    words, cwd, variables = options.operands[skipped:], command.cwd, {}
    if command.name == "env":
        words[:0] = " ".join(options.values("S split-string")).split()
        cwd = command.path(options.last("C chdir"))
    if command.name == "sudo":
        cwd = command.path(options.last("D chdir"))
    while words and (words[0] in ("-", UNKNOWN) or re.match(r"\w+=", words[0])):
        name, _, variables[name] = words.pop(0).partition("=")
    if not words and command.name == "sudo" and options.has("s i shell login"):
        words = ["sh"]
    if not words:
        return []
    inner = Command(words, cwd, command.stdin)
    inner.variables = variables
    return [inner]
