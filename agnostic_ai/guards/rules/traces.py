"""What the trace of a script file would show, as with `bash -x deploy.sh`."""

from __future__ import annotations

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.rules.flow import is_traced_after
from agnostic_ai.guards.scripts.files import script_files
from agnostic_ai.guards.shells.programs import shell_options
from agnostic_ai.guards.shells.shell import commands_in


def traced_commands(shell: Command) -> list[Command]:
    """The commands of the script that the shell would trace. There are none if it traces no file on this machine."""
    own_words = shell.words[: len(shell.words) - len(shell_options(shell).operands)]
    if shell.is_remote or not is_traced_after(Command(own_words, shell.cwd), was_traced=False):
        return []
    text = "".join(script.text for script in script_files(shell))
    try:
        return commands_in(f"set -x\n{text}", shell.cwd)
    except RecursionError:
        return []
