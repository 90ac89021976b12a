"""Commands that run other commands, or code."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import (
    CONTAINER_TOOLS,
    DATABASE_CLIENTS,
    MAKE,
    PACKAGE_MANAGERS,
    SOME,
    TRACING_SHELLS,
    UNKNOWN,
    Command,
    CommandOptions,
    names,
)
from agnostic_ai.guards.shells.batches import BATCH_RUNNERS

WINDOWS_SHELLS = {"pwsh": "powershell", "powershell": "powershell", "iex": "powershell", "cmd": "cmd"}
SHELLS = names("sh bash zsh dash ksh mksh ash fish su runuser watch source . eval trap").union(WINDOWS_SHELLS)
# Each interpreter has the flags that carry inline code, then the others that take a value.
INTERPRETERS = {
    "python": ("c", "m W X"),
    "pypy": ("c", "m W X"),
    "node": ("e p eval print", "r require import"),
    "tsx": ("e p eval print", "r require import tsconfig"),
    "ts-node": ("e p eval print", "r require P project"),
    "deno": ("", "c config"),
    "bun": ("e p eval print", ""),
    "ruby": ("e", "r I"),
    "perl": ("e E", "I M"),
    "php": ("r", "d f"),
}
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
    if command.name not in ("npm", "pnpm", "yarn") or command.arguments[0] != "run":
        return False
    from agnostic_ai.guards.scripts.packages import package_scripts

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


def program_text(command: Command) -> str:
    """The code that a shell or an interpreter would run, from an argument or stdin. Empty if it runs a file."""
    if command.name in INTERPRETERS:
        return _interpreted_text(command)
    if command.name in SHELLS:
        return _shell_text(command)
    return ""


def may_run_script(command: Command) -> bool:
    """Whether the command is of a kind that runs text from a file. Most are not, and then no file is looked for."""
    runners = (TRACING_SHELLS, WINDOWS_SHELLS, INTERPRETERS, PACKAGE_MANAGERS, MAKE, DATABASE_CLIENTS)
    return any(command.name in kind for kind in runners) or "/" in "".join(command.words[:1])


def runner_of(command: Command, text: str, is_program: bool) -> Command | None:
    """The shell or interpreter that runs a file with this text. The file is the program itself, or an argument."""
    if is_program and command.name.endswith(".ps1"):
        return Command(["pwsh"], command.cwd)
    if is_program and command.words[0].lower().endswith((".bat", ".cmd")):
        return Command(["cmd"], command.cwd)
    if is_program:
        first_line = re.match(r"#!\s*(?:\S*/env\s+)?(\S+)", text)
        command = Command([first_line[1] if first_line else "sh"], command.cwd)
    if command.name in SHELLS and CommandOptions(command.arguments).has("n"):
        return None
    return command if command.name in (*SHELLS, *INTERPRETERS) else None


def _shell_text(command: Command) -> str:
    name, arguments = command.name, command.arguments
    if name == "eval":
        return " ".join(arguments)
    if name == "watch":
        return " ".join(CommandOptions(arguments, "n interval", stop_at_operand=True).operands)
    if name in WINDOWS_SHELLS:
        from agnostic_ai.guards.shells.windows_launch import script_of

        return script_of(command)
    if name == "trap":
        return "".join(arguments[:1])
    if name in ("su", "runuser"):
        return CommandOptions(arguments, "c command").last("c command") or command.stdin
    options = CommandOptions(arguments, "o O rcfile init-file", stop_at_operand=True)
    if options.has("n"):
        return ""
    if options.has("c"):
        return options.first_operand
    if options.has("s"):
        return command.stdin
    return _script_operand(command, options)


def _interpreted_text(command: Command) -> str:
    arguments = command.arguments
    if command.words[:2] == ["deno", "run"]:
        arguments = arguments[1:]
    inline, valued = INTERPRETERS[command.name]
    options = CommandOptions(arguments, f"{inline} {valued}", stop_at_operand=True)
    code = [value for flag, value in options.flags if flag in inline.split()]
    if code or options.has("m"):
        return "\n".join(code)
    return _script_operand(command, options)


def _script_operand(command: Command, options: CommandOptions) -> str:
    script = options.first_operand
    if not options.operands or options.after_dashes or script in ("-", "/dev/stdin"):
        return command.stdin
    is_substitution = script.startswith(UNKNOWN) and script[1:2] != "/"  # The operand is `<(...)`.
    return script[1:] if is_substitution else ""
