"""Keeps a person's git preferences out of the answers that this program parses."""

import os

# Each of these settings changes which files or commits git lists, or how it spells them.
DEFAULT_SETTINGS = {
    "color.diff": "never",
    "color.grep": "never",
    "diff.autoRefreshIndex": "true",
    "diff.relative": "false",
    "diff.renames": "true",
    "grep.fullName": "false",
    "i18n.logOutputEncoding": "UTF-8",
    "log.follow": "false",
    "log.showRoot": "true",
    "status.renames": "true",
    "status.showUntrackedFiles": "normal",
}
# Git hands such a flag on to its hooks as a variable. Magit, for one, runs git with `--literal-pathspecs`.
_PATHSPEC_VARIABLES = ("GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS")
# These commands answer in sentences, which git translates into the user's language.
_ANSWER_IN_WORDS = ("clean",)


def default_environment(command: str) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _PATHSPEC_VARIABLES}
    if command in _ANSWER_IN_WORDS:
        environment["LC_ALL"] = "C"
    return environment
