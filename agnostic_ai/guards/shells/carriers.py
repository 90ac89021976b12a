"""Programs that carry a command to another machine, a container or a terminal."""

from __future__ import annotations

from agnostic_ai.guards.command import (
    CARRYING_VERBS,
    CONTAINER_TOOLS,
    EXEC_TOOLS,
    UNKNOWN,
    Command,
    CommandOptions,
    is_known,
    names,
    position_of,
    words_after,
)

_SSH_FLAGS = "B b c D E e F I i J L l m O o P p Q R S W w"
_EXEC_FLAGS = "e u w env user workdir env-file index detach-keys"
_SSH_SCRIPT_FLAGS = "c C command"
_OPENS_PANE = names("new new-session neww new-window splitw split-window respawn-pane")


def carried_by(command: Command) -> list[Command]:
    if command.name == "tmux":
        return _in_terminal(command)
    words = _carried_words(command)
    if not words:
        return []
    carried = Command(words, UNKNOWN, command.stdin)
    carried.is_remote = True
    if command.name in CONTAINER_TOOLS:
        carried.variables = _given_variables(command)
    return [carried]


def _carried_words(command: Command) -> list[str]:
    if command.name == "ssh":
        return _ssh_words(command)
    if command.name == "ansible":
        return _ansible_words(command)
    if command.name == "chroot":
        return CommandOptions(command.arguments, "userspec groups", stop_at_operand=True).operands[1:]
    if command.name in CARRYING_VERBS:
        _, valued = CARRYING_VERBS[command.name]
        options = CommandOptions(command.arguments[1:], valued, stop_at_operand=True)
        return _in_shell(options.operands)
    if command.name in EXEC_TOOLS:
        return _exec_words(command)
    # The tool of a cloud or a virtual machine takes the script as a flag's value, or after `--`.
    options = CommandOptions(command.arguments, _SSH_SCRIPT_FLAGS)
    return _in_shell(options.values(_SSH_SCRIPT_FLAGS) or options.after_dashes)


def _in_shell(words: list[str]) -> list[str]:
    if not words:
        return []
    return ["sh", "-c", " ".join(words)]


def _ssh_words(command: Command) -> list[str]:
    after_host = CommandOptions(command.arguments, _SSH_FLAGS, stop_at_operand=True).operands[1:]
    return _in_shell(CommandOptions(after_host, _SSH_FLAGS, stop_at_operand=True).operands) or ["sh"]


def _ansible_words(command: Command) -> list[str]:
    """Only the modules that run a command are followed. `command` is the one that ansible uses by default."""
    options = CommandOptions(command.arguments, "a e f i l m u args module-name")
    module = options.last("m module-name").rpartition(".")[2]
    if module not in ("", "command", "shell", "raw") or options.has_exactly("C check list-hosts"):
        return []
    return _in_shell(options.values("a args")[-1:])


def _exec_words(command: Command) -> list[str]:
    """What `exec` runs in a container that is there already. One that `run` starts can lose only its mounts."""
    if command.name in ("kubectl", "oc"):
        return words_after("--", command.arguments)
    return _exec_options(command).operands[1:]


def _given_variables(command: Command) -> dict[str, str]:
    """What `exec -e NAME=value` sets in the container, as far as it is known."""
    settings = (setting.partition("=") for setting in _exec_options(command).values("e env"))
    return {name: value for name, sign, value in settings if sign and is_known(value)}


def _exec_options(command: Command) -> CommandOptions:
    return CommandOptions(words_after("exec", command.arguments), _EXEC_FLAGS, stop_at_operand=True)


def _in_terminal(command: Command) -> list[Command]:
    outer = CommandOptions(command.arguments, "L S f", stop_at_operand=True)
    options = CommandOptions(outer.operands[1:], "c e F l n s t x y", stop_at_operand=True)
    if outer.first_operand in ("send", "send-keys"):
        script = " ".join(options.operands[: position_of(options.operands, ("Enter", "C-m"))])
        return [Command(["sh", "-c", script], UNKNOWN)]
    if outer.first_operand in _OPENS_PANE:
        return [Command(["sh", "-c", " ".join(options.operands)], command.path(options.last("c")))]
    return []
