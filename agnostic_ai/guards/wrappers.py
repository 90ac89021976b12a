"""Commands that run other commands, or code."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import SOME, UNKNOWN, WALKED, Command, CommandOptions, names

SHELLS = names("sh bash zsh dash ksh ash fish su runuser watch source . eval trap pwsh powershell iex")
# The flags that carry inline code, then the others that take a value.
INTERPRETERS = {
    "python": ("c", "m W X"),
    "pypy": ("c", "m W X"),
    "node": ("e p eval print", "r require import"),
    "deno": ("", "c config"),
    "bun": ("e p eval print", ""),
    "ruby": ("e", "r I"),
    "perl": ("e E", "I M"),
    "php": ("r", "d f"),
}
# The flags that take a value, and how many operands stand before the command.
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
    "taskset": ("", 1),
    "strace": ("e o p s", 0),
    "npx": ("p package", 0),
    "dotenv": ("e f v file", 0),
    **dict.fromkeys(names("chronic cross-env xvfb-run winpty wsl torsocks proxychains"), ("", 0)),
    **dict.fromkeys(names("command builtin nohup setsid busybox caffeinate unbuffer pkexec bunx uvx shx"), ("", 0)),
}
# As in `uv run COMMAND`.
_RUNNERS = names(
    "uv poetry pipenv pdm hatch rye pixi bundle pnpm npm yarn conda mamba micromamba mise asdf pyenv rbenv"
    " direnv devbox dotenv dotenvx doppler op infisical"
)
_RUNNER_FLAGS = "with python p env-file n name prefix project directory f"
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")
# Tests that leave `find` matching all that matters, and actions. Any other word picks some files only.
_FIND_UNSELECTIVE = names("-type -mindepth -maxdepth -depth -xdev -mount -print -print0 -delete -prune -not -a")


def inner_commands(command: Command) -> list[Command]:
    if command.name == "find":
        return _find_actions(command)
    if command.name in ("xargs", "parallel"):
        return _xargs(command)
    if command.name in _RUNNERS and command.arguments[:1] in (["run"], ["exec"], ["dlx"]):
        words = CommandOptions(command.arguments[1:], _RUNNER_FLAGS, stop_at_operand=True).operands
        if command.name == "mise" and "--" in words:  # tool versions come first
            words = words[words.index("--") + 1 :]
        return [Command(words[command.name == "direnv" :], command.cwd, command.stdin)]
    if command.name in ("fd", "fdfind"):
        return _fd_actions(command)
    if command.name == "cmd" and "".join(command.arguments[:1]).lower() in ("/c", "//c", "/k"):
        words = command.arguments[1:]
        return [Command(words if words[1:] else "".join(words).split(), command.cwd, command.stdin)]
    if command.words[:3] == ["git", "submodule", "foreach"]:
        script = " ".join(CommandOptions(command.words[3:], stop_at_operand=True).operands)
        return [Command(["sh", "-c", script], command.path(SOME))]
    if command.name not in _WRAPPERS:
        return []
    valued, skipped = _WRAPPERS[command.name]
    options = CommandOptions(command.arguments, valued, stop_at_operand=True)
    if command.name == "command" and options.has("v V"):
        return []
    words, cwd = options.operands[skipped:], command.cwd
    if command.name == "env":
        words[:0] = " ".join(options.values("S split-string")).split()
    if command.name in ("env", "sudo"):
        cwd = command.path("".join(options.values("C chdir" if command.name == "env" else "D chdir")[-1:]))
    while words and (words[0] == "-" or re.match(r"\w+=", words[0])):
        del words[0]
    if not words and command.name == "sudo" and options.has("s i shell login"):
        words = ["sh"]
    return [Command(words, cwd, command.stdin)] if words else []


def program_text(command: Command) -> str:
    """The code that a shell or an interpreter would run, from an argument or stdin. Empty if it runs a file."""
    name, arguments = command.name, command.arguments
    if name == "deno":
        arguments = arguments[arguments[:1] == ["run"] :]
    if name in ("eval", "watch"):
        return " ".join(arguments if name == "eval" else CommandOptions(arguments, "n interval", True).operands)
    if name == "iex":
        return " ".join(arguments) or command.stdin
    if name == "trap":
        return "".join(arguments[:1])
    if name in ("su", "runuser"):
        return "".join(CommandOptions(arguments, "c command").values("c command")[:1]) or command.stdin
    if name in ("pwsh", "powershell"):
        flag = next((index for index, word in enumerate(arguments) if word.lower() in ("-c", "-command")), None)
        return "" if flag is None else " ".join(arguments[flag + 1 :])
    if name in SHELLS:
        options = CommandOptions(arguments, "o O rcfile init-file", stop_at_operand=True)
        if options.has("n"):
            return ""
        if options.has("c"):
            return "".join(options.operands[:1])
        return command.stdin if options.has("s") else _script_operand(command, options)
    if name in INTERPRETERS:
        inline, valued = INTERPRETERS[name]
        options = CommandOptions(arguments, f"{inline} {valued}", stop_at_operand=True)
        code = [value for flag, value in options.flags if flag in inline.split()]
        return "\n".join(code) if code or options.has("m") else _script_operand(command, options)
    return ""


def _script_operand(command: Command, options: CommandOptions) -> str:
    script = options.operands[0] if options.operands and not options.after_dashes else "-"
    if script in ("-", "/dev/stdin"):
        return command.stdin
    return script[1:] if script.startswith(UNKNOWN) and script[1:2] != "/" else ""  # `<(...)`


def found_by(command: Command) -> list[str]:
    """What `find` would list: its starting points, or a pattern beneath each if it picks only some files."""
    words = [word for word in command.arguments if word not in ("-H", "-L", "-P")]
    first_test = next((i for i, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
    last_test = next((i for i, word in enumerate(words) if word in _FIND_ACTIONS), len(words))
    starts, tests = words[:first_test] or ["."], words[first_test:last_test]
    if "-delete" in tests:  # tests after it come too late
        tests = tests[: tests.index("-delete")]
    if all(word in _FIND_UNSELECTIVE or not word.startswith("-") for word in tests):
        return starts
    patterns = [
        tests[index + 1]
        for index, word in enumerate(tests[:-1])
        if word in ("-name", "-iname") and tests[index - 1] not in ("!", "-not") and "-prune" not in tests[index:][:3]
    ]
    if patterns == ["*"] and len(tests) <= 4:
        return starts
    return [os.path.join(start, SOME, pattern) for start in starts for pattern in patterns or [SOME]]


def _find_actions(command: Command) -> list[Command]:
    found, actions = found_by(command), []
    for index, word in enumerate(command.arguments):
        if word == "-delete":
            actions.append(["rm", "-r", "--", "{}"])
        elif word in _FIND_ACTIONS:
            rest = command.arguments[index + 1 :]
            actions.append(rest[: next((i for i, end in enumerate(rest) if end in (";", "+")), len(rest))])
    return [_filled(action, "{}", item, command) for action in actions for item in found]


def _fd_actions(command: Command) -> list[Command]:
    words = command.arguments
    start = next((i for i, word in enumerate(words) if word in ("-x", "-X", "--exec", "--exec-batch")), len(words))
    if not (action := words[start + 1 :]):
        return []
    folders = CommandOptions(words[:start], "e t d E S extension type max-depth exclude size").operands[1:] or ["."]
    action = action if any("{}" in word for word in action) else [*action, "{}"]
    return [_filled(action, "{}", os.path.join(folder, SOME, SOME), command) for folder in folders]


def _xargs(command: Command) -> list[Command]:
    valued = "I J L n P s d E a j delimiter max-args max-procs max-lines arg-file jobs"
    options = CommandOptions(command.arguments, valued, stop_at_operand=True)
    words = options.operands or ["echo"]
    placeholder = "".join(options.values("I J")[:1]) or "{}"
    if not any(placeholder in word for word in words):
        words = [*words, placeholder]
    lines = re.split("[\n\0]", command.stdin.removeprefix(WALKED)) if command.stdin else [UNKNOWN]
    items = [item for line in lines for item in ([line] if SOME in line or os.path.exists(line) else line.split())]
    return [_filled(words, placeholder, item, command) for item in items[:64]]


def _filled(words: list[str], placeholder: str, item: str, outer: Command) -> Command:
    filled = Command([word.replace(placeholder, item) for word in words], outer.cwd)
    if filled.name == "rm" and (outer.name == "find" or outer.stdin.startswith(WALKED)):
        filled = Command(["rm", "-r", *filled.arguments], outer.cwd)  # `find` is what recurses
    return filled
