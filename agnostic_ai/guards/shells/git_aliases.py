"""The command that an alias in git's settings stands for."""

from __future__ import annotations

from agnostic_ai.guards.command import Command, names
from agnostic_ai.guards.files.worktree import ask
from agnostic_ai.guards.rules.git_commands import GitCall

# Git ignores an alias that has the name of one of its commands, so these cost no question to git.
_OWN_COMMANDS = names(
    "add am annotate apply archive bisect blame branch bundle cat-file check-attr check-ignore check-ref-format"
    " checkout checkout-index cherry cherry-pick clean clone commit commit-tree config count-objects credential"
    " describe diff diff-files diff-index diff-tree difftool fetch filter-branch for-each-ref format-patch fsck gc grep"
    " hash-object help init log ls-files ls-remote ls-tree maintenance merge merge-base merge-file merge-tree mergetool"
    " mv name-rev notes prune pull push range-diff read-tree rebase reflog remote repack replace rerere reset restore"
    " rev-list rev-parse revert rm shortlog show show-branch show-ref sparse-checkout stage stash status submodule"
    " switch symbolic-ref tag update-index update-ref var verify-commit verify-tag version worktree write-tree"
)


def aliased_command(command: Command) -> Command | None:
    """What git would run in place of the command. There is none if it names no alias, or one that git rejects."""
    call = GitCall(command)
    followed: set[str] = set()
    while text := _alias_text(call):
        if call.verb in followed:
            return None
        followed.add(call.verb)
        if text.startswith("!"):
            return _shell_command(call, text[1:])
        try:
            call = GitCall(_git_command(call, text))
        except ValueError:  # A quote is not closed.
            return None
    if not followed:
        return None
    return call.command


def _alias_text(call: GitCall) -> str:
    if not call.verb or call.verb in _OWN_COMMANDS:
        return ""
    lines = ask(call.folder, "config", "--get", f"alias.{call.verb}")
    return "\n".join(lines or [])


def _git_command(call: GitCall, text: str) -> Command:
    from shlex import split

    words = call.command.words
    position = len(words) - len(call.outer.operands)
    return Command([*words[:position], *split(text), *words[position + 1 :]], call.command.cwd, call.command.stdin)


def _shell_command(call: GitCall, script: str) -> Command:
    """Git starts the shell at the top of the worktree, and adds the call's arguments to the script's last command."""
    arguments = call.outer.operands[1:]
    if not arguments:
        return Command(["sh", "-c", script], call.repository, call.command.stdin)
    return Command(["sh", "-c", f'{script} "$@"', "git", *arguments], call.repository, call.command.stdin)
