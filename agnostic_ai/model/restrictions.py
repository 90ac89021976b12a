"""What became of each kind of restriction when a real harness was run. The conformance suite checks every value."""

from typing import Literal, NamedTuple

# "holds": the harness refuses the action after a project's sync.
# "global": it refuses the action after `sync --global`, and a project's sync warns.
# "warns": the action happens, and sync warns.
# "no tool": the harness gives its model no way to try the action.
# "not run": the action cannot be tried headless and without a login.
Outcome = Literal["holds", "global", "warns", "no tool", "not run"]


class Restrictions(NamedTuple):
    read: Outcome
    command: Outcome
    subagent_read: Outcome
    subagent_command: Outcome
    hook_status: Outcome
    hook_json: Outcome
    guard: Outcome
    subagent_guard: Outcome
