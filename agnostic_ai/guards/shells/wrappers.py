"""Commands that run other commands."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import CARRYING_VERBS, EXEC_TOOLS, SOME, UNKNOWN, Command, CommandOptions, names
from agnostic_ai.guards.shells.batches import BATCH_RUNNERS
from agnostic_ai.guards.shells.runners import run_by_tool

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
    "npx": ("p c package call", 0),
    "screen": ("S c", 0),
    "watchexec": ("e w i f d exts watch ignore filter debounce", 0),
    "sshpass": ("p f d P", 0),
    **dict.fromkeys(names("dotenv dotenv-cli env-cmd"), ("e f v file environments", 0)),
    **dict.fromkeys(names("gosu su-exec envchain envdir"), ("", 1)),
    # After `time`, `coproc` or `!`, the grammar takes the keywords of a compound command for programs.
    **dict.fromkeys(names("{ ! if then elif else while until do"), ("", 0)),
    **dict.fromkeys(
        names("chronic entr cross-env xvfb-run winpty wsl torsocks proxychains lvm arch corepack rtk"), ("", 0)
    ),
    **dict.fromkeys(
        names("command builtin nohup setsid busybox caffeinate unbuffer pkexec unshare coproc bunx uvx shx"), ("", 0)
    ),
}
# Unlike npm, these start an installed program by its bare name, as in `pnpm tsx seed.ts`.
_BARE_RUNNERS = ("pnpm", "yarn", "bun")
_INSTALLED_PROGRAMS = names(
    "vercel vc turbo tsx ts-node node dotenv cross-env shx rimraf concurrently npm-run-all run-s run-p expo"
)
_SSH_TOOLS = ("gcloud", "fly", "flyctl", "vagrant", "railway")  # These have `ssh` as a subcommand.
# These give the value of a flag to a shell. Each has the names of that flag.
_SCRIPT_FLAGS = {"script": "c command", "nix-shell": "run command", "sg": "c", "nodemon": "x exec"}
# These give each operand to a shell. Each has the flags that take a value, and then those whose value is a script too.
_SCRIPT_LISTS = {
    "concurrently": ("c m n p s names prefix prefix-colors success max-processes restart-tries", "teardown"),
    "hyperfine": ("m M n r w command-name export-json export-markdown runs warmup", "c p s cleanup prepare setup"),
}


def inner_commands(command: Command) -> list[Command]:
    name = command.name
    if name in BATCH_RUNNERS:
        return BATCH_RUNNERS[name](command)
    if name in _BARE_RUNNERS and not _INSTALLED_PROGRAMS.isdisjoint(command.arguments[:1]):
        return [Command(command.arguments, command.cwd, command.stdin)]
    if command.words[:3] == ["git", "submodule", "foreach"]:
        script = " ".join(CommandOptions(command.words[3:], stop_at_operand=True).operands)
        return [Command(["sh", "-c", script], command.path(SOME))]
    if name == "git":
        from agnostic_ai.guards.shells.git_aliases import aliased_command

        if aliased := aliased_command(command):
            return [aliased]
    if _may_carry(command):
        from agnostic_ai.guards.shells.carriers import carried_by

        return carried_by(command)
    if words := run_by_tool(command):
        return [Command(words, command.cwd, command.stdin)]
    if scripts := _given_scripts(command):
        return [Command(["sh", "-c", script], command.cwd, command.stdin) for script in scripts]
    if name in _WRAPPERS:
        return _wrapped(command)
    return []


def _given_scripts(command: Command) -> list[str]:
    if flags := _SCRIPT_FLAGS.get(command.name):
        return CommandOptions(command.arguments, flags).values(flags)
    if command.name in _SCRIPT_LISTS:
        valued, flags = _SCRIPT_LISTS[command.name]
        options = CommandOptions(command.arguments, f"{valued} {flags}")
        scripts = [re.sub(r"^(npm|pnpm|yarn|bun):", r"\1 run ", script) for script in options.operands]
        return [*options.values(flags), *scripts]
    if command.name in ("npm-run-all", "run-s", "run-p"):
        return [f"npm run {script}" for script in CommandOptions(command.arguments, "max-parallel").before_dashes]
    if command.name == "npx":
        return CommandOptions(command.arguments, _WRAPPERS["npx"][0], stop_at_operand=True).values("c call")
    if command.words[:2] == ["git", "rebase"]:
        return CommandOptions(command.arguments, "x exec").values("x exec")
    return []


def _may_carry(command: Command) -> bool:
    if command.name in EXEC_TOOLS:
        return "exec" in command.arguments
    if command.name in _SSH_TOOLS:
        return "ssh" in command.arguments
    if command.name in CARRYING_VERBS:
        verb, _ = CARRYING_VERBS[command.name]
        return command.arguments[:1] == [verb]
    return command.name in ("ssh", "tmux", "ansible", "chroot")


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
    if command.name == "rtk" and words[:1] == ["proxy"]:
        del words[0]
    while words and (words[0].strip(UNKNOWN) in ("-", "") or re.match(r"\w+=", words[0])):
        name, _, variables[name] = words.pop(0).partition("=")
    if not words and command.name == "sudo" and options.has("s i shell login"):
        words = ["sh"]
    if not words:
        return []
    inner = Command(words, cwd, command.stdin)
    inner.variables = variables
    return [inner]
