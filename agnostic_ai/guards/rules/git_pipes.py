"""Pipes that restore files from git through another program, as the git command that does the same."""

from __future__ import annotations

from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import tar_options
from agnostic_ai.guards.rules.git_commands import GitCall, git_source


def restore_by(command: Command) -> GitCall | None:
    """The command ends a pipe like `git diff | patch -R` or `git archive HEAD | tar -x`, or else there is none."""
    source = git_source(command)
    if source is None:
        return None
    if command.name == "patch":
        words = _by_patch(command, source)
    else:
        words = _by_tar(command, source)
    if not words:
        return None
    equivalent = Command(words, source.folder)
    equivalent.written = command.written
    equivalent.awaited = command.awaited
    equivalent.sources = command.sources
    return GitCall(equivalent)


def _by_patch(patch: Command, source: GitCall) -> list[str]:
    options = CommandOptions(patch.arguments, "p d o strip directory output")
    if not options.has("R reverse") or options.has("b o backup output dry-run"):
        return []
    if patch.path(options.last("d directory")) != source.folder:
        return []
    return ["git", "apply", "--reverse"]


def _by_tar(tar: Command, source: GitCall) -> list[str]:
    options = tar_options(tar)
    if source.verb != "archive" or source.options.has("prefix remote") or not source.options.operands:
        return []
    if not options.has("x extract") or options.has("k O keep-old-files skip-old-files to-stdout"):
        return []
    if tar.path(options.last("C directory")) != source.folder:
        return []
    revision, *paths = source.options.operands
    return ["git", "restore", "--source", revision, "--", *(options.operands or paths or ["."])]
