"""What a command of npm, pnpm, yarn, bun or turbo asks for: which script, and in which packages."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.guards.command import Command, CommandOptions, names

_FOLDER_FLAGS = "prefix C dir cwd"
_VALUED_FLAGS = f"{_FOLDER_FLAGS} filter F workspace loglevel reporter workspace-concurrency"
_TURBO_VALUED_FLAGS = "cwd filter F concurrency cache cache-dir env-mode log-order log-prefix output-logs ui"
_RUN = ("run", "run-script")
_NPM_SHORTHANDS = ("test", "start", "stop", "restart")
# The other tools run a script by its bare name, unless they have a command of that name.
_OWN_COMMANDS = {
    "pnpm": names("add audit create deploy dlx env exec init install link list pack prune publish remove setup update"),
    "yarn": names("add audit create dlx exec init install link list pack publish remove upgrade version"),
    "bun": names("add audit build create exec init install link pm publish remove test update upgrade x"),
    "turbo": names("boundaries daemon gen generate info link login logout ls prune query scan telemetry unlink"),
}


class PackageCall:
    """A call is for the nearest package, unless its fields pick others."""

    def __init__(self, words: Sequence[str], folder: str, filters: Sequence[str] = ()) -> None:
        self.script = "".join(words[:1])
        self.arguments = [word for word in words[1:] if word != "--"]
        self.folder = folder
        # The filters pick packages of a monorepo, and are written as for `pnpm --filter`. `-F=web` gives `=web`.
        self.filters = [text.removeprefix("=") for text in filters]
        self.takes_all_at_root = False  # At a monorepo's root, the call is for all members.
        self.takes_root = False  # The call is for the root's own package too.


def package_calls(command: Command) -> list[PackageCall]:
    if command.name == "npm":
        return _npm_calls(command)
    if command.name == "turbo":
        return _turbo_calls(command)
    return _manager_calls(command)


def _npm_calls(command: Command) -> list[PackageCall]:
    """All flags before `--` are npm's own."""
    flags = CommandOptions(command.arguments, f"{_VALUED_FLAGS} w")
    if flags.first_operand in _RUN:
        words = flags.operands[1:]
    elif flags.first_operand in _NPM_SHORTHANDS:
        words = flags.operands
    else:
        return []
    call = PackageCall(words, command.path(flags.last(_FOLDER_FLAGS)))
    for flag, value in flags.flags:
        if flag in ("ws", "workspaces") or (flag, value) == ("w", "s"):  # The last is `-ws`.
            call.takes_all_at_root = True
        elif flag in ("w", "workspace"):  # The value is a package's name, its folder, or the folder above it.
            call.filters += [value, f"./{value}", f"./{value}/*"]
    call.takes_root = flags.has_exactly("include-workspace-root")
    return [call]


def _manager_calls(command: Command) -> list[PackageCall]:
    """The flags of pnpm, yarn and bun may stand on both sides of `run`, and end at the script's name."""
    flags = CommandOptions(command.arguments, _VALUED_FLAGS, stop_at_operand=True)
    filters = []
    if command.name == "yarn" and flags.first_operand == "workspace":
        filters = flags.operands[1:2]
        flags.read_past(2)
    elif command.name == "yarn" and flags.first_operand == "workspaces":
        filters = ["*"]
        flags.read_past(1)
    if flags.first_operand in _RUN:
        flags.read_past(1)
    elif flags.first_operand in _OWN_COMMANDS[command.name]:
        return []
    filters += flags.values("filter F")
    if not filters and flags.has_exactly("r recursive workspaces"):
        filters = ["*"]
    call = PackageCall(flags.operands, command.path(flags.last(_FOLDER_FLAGS)), filters)
    call.takes_root = flags.has_exactly("w workspace-root include-workspace-root")
    return [call]


def _turbo_calls(command: Command) -> list[PackageCall]:
    """Each operand before `--` is a task, which may name its package, as in `web#build`."""
    flags = CommandOptions(command.arguments, _TURBO_VALUED_FLAGS)
    if flags.has_exactly("dry dry-run graph affected") or flags.first_operand in _OWN_COMMANDS["turbo"]:
        return []
    tasks = flags.before_dashes
    if flags.first_operand in ("run", "watch"):
        tasks = tasks[1:]
    calls = []
    for task in tasks:
        package, _, script = task.rpartition("#")
        call = PackageCall([script, *flags.after_dashes], command.path(flags.last("cwd")), flags.values("filter F"))
        if package:
            call.filters = [package]
        call.takes_all_at_root = True
        calls.append(call)
    return calls
