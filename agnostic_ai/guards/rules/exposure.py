"""Whether text that passes through a command is shown, hidden or sent away, and which commands print a token."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import CONTAINER_TOOLS, DATABASE_CLIENTS, Command, CommandOptions, names
from agnostic_ai.guards.effects import READER_VALUED, SEARCHES, search_options

MAX_EXCERPT = 12  # This many characters are enough to tell which key is in use.
_SUMMARISERS = names("wc md5 md5sum shasum sha1sum sha256sum sha512sum cksum b2sum true : read mapfile readarray")
_LISTS_FILES = "l L files-with-matches files-without-match"
_SENDERS = names("curl wget http https xh nc ncat netcat socat ssh mail mailx sendmail pbcopy xclip xsel wl-copy clip")
_ENVIRONMENT_LISTS = (
    ["printenv"],
    ["set"],
    ["export"],
    ["export", "-p"],
    ["declare"],
    ["declare", "-x"],
    ["typeset", "-x"],
    ["declare", "-p"],
    ["tmux", "show-environment"],
    ["systemctl", "show-environment"],
)
# These scripts replace all that follows the first `=`. The second keeps the name in a group.
_SED_MASKS = (
    r"s(.)\(?=\)?\.[*+]\$?\1[^&\\]*\1",
    r"s(.)\^?\\?\(\[\^=\](?:\*|\\?\+)(?:=\\?\)|\\?\)=)\.\*\$?\1\\1[^&\\]*\1",
)
_AWKS = ("awk", "gawk", "mawk")
_JQ_ENVIRONMENT = ("env", "$ENV")
_ABOVE_VARIABLES = names("config services")  # These fields of a container's settings hold its variables.
_SECRET_WORDS = names("token secret password passwd pass pwd passphrase credential credentials apikey dsn pat")
_OPEN_ENDINGS = tuple(names("_file _path _dir _name _id _count _limit _type _length _url _endpoint _arn _policy"))
_HELPERS = ("docker-credential-", "git-credential-")  # These print what they store when told to `get` it.
# The metadata services of Google's, Amazon's and Microsoft's clouds give a machine's credentials at these paths.
_TOKEN_PATHS = r"/service-accounts/[^/]+/(token|identity)\b|/iam/security-credentials/.|/metadata/identity/oauth2/token"
# Each is a program and the words that make it print a token, a key or a password.
_TOKEN_PRINTERS = (
    "gh auth token",
    "gh auth status --show-token",
    "gh auth status -t",
    "glab auth status --show-token",
    "gcloud print-access-token",
    "gcloud print-identity-token",
    "gcloud secrets versions access",
    "az account get-access-token",
    "az keyvault secret show",
    "az keys list",
    "aws get-login-password",
    "aws get-authorization-token",
    "aws get-session-token",
    "aws sts assume-role",
    "aws configure export-credentials",
    "aws configure get aws_secret_access_key",
    "aws configure get aws_session_token",
    "aws secretsmanager get-secret-value",
    "aws ssm --with-decryption",
    "kubectl config view --raw",
    "kubectl create token",
    "oc whoami -t",
    "git credential fill",
    "heroku auth:token",
    "heroku config",
    "fly auth token",
    "flyctl auth token",
    "railway variables",
    "vault kv get",
    "vault read",
    "vault print token",
    "op read",
    "op item get --reveal",
    "pass show",
    "bw get",
    "doppler secrets get",
    "doppler secrets download",
    "sops -d",
    "sops --decrypt",
    "sops decrypt",
    "ansible-vault view",
    "rails credentials:show",
    "rails encrypted:show",
    "secret-tool lookup",
    "security find-generic-password -w",
    "security find-internet-password -w",
    "security dump-keychain",
    "gpg --export-secret-keys",
    "hf auth token",
)


def is_secret_variable(name: str) -> bool:
    name = name.lower()
    if name.endswith(("database_url", "db_url", "redis_url", "mongodb_uri", "connection_string", "password")):
        return True
    if name.endswith(_OPEN_ENDINGS) or name in ("pwd", "pass", "key") or "public" in name:
        return False
    if name.startswith("path_to_"):
        return False
    return name.endswith("_key") or not _SECRET_WORDS.isdisjoint(name.split("_"))


def lists_environment(command: Command) -> bool:
    """Whether the command prints every variable of this shell, of another process, or of a container."""
    if command.name in CONTAINER_TOOLS:
        from agnostic_ai.guards.rules.containers import shows_environment

        return shows_environment(command)
    if command.name == "jq" and _jq_program(command) in _JQ_ENVIRONMENT:
        return True
    if command.name == "env":
        options = CommandOptions(command.arguments, "u C unset chdir", stop_at_operand=True)
        has_program = any("=" not in word for word in options.operands) or options.has_exactly("S split-string")
        return not has_program and not options.has_exactly("i ignore-environment help version")
    if command.name == "ps":
        # In PowerShell the first word is a process's name, so only BSD's usual letters count as flags.
        letters = set("".join(command.arguments[:1]))
        return "-E" in command.arguments or ("e" in letters and letters.issubset("aefuwx"))
    words = command.arguments_and_redirects
    if any(word.startswith("/proc/") and word.endswith("/environ") for word in words):
        return command.name not in ("ls", "stat", "test", "echo", "sudo")
    return [command.name, *command.arguments] in _ENVIRONMENT_LISTS


def printed_secret(command: Command) -> str:
    """What the command prints by its own nature, as in "a token". Empty if that is no secret."""
    if lists_environment(command):
        return "the whole environment, with any tokens in it"
    if command.name == "printenv":
        return next((f"the value of {name}" for name in command.arguments if is_secret_variable(name)), "")
    if command.name == "jq":
        holder, _, name = _jq_program(command).partition(".")
        if holder in _JQ_ENVIRONMENT and is_secret_variable(name):
            return f"the value of {name}"
    words = set(command.arguments)
    if not words.isdisjoint(("--help", "-h", "help")):
        return ""
    if command.name in ("kubectl", "oc") and _shows_cluster_secret(command):
        return "the cluster's secrets"
    if command.name in ("npm", "pnpm", "yarn") and "get" in words and any("_auth" in word for word in words):
        return "a token"
    if _prints_named_value(command):
        return next((f"the value of {name}" for name in command.arguments[1:] if is_secret_variable(name)), "")
    if command.name == "curl" and any(re.search(_TOKEN_PATHS, word) for word in words):
        return "the machine's cloud credentials"
    if "get" in words and "-".join([command.name, *command.arguments]).startswith(_HELPERS):
        return "a token or a password"
    if command.name in DATABASE_CLIENTS:
        from agnostic_ai.guards.rules.queries import selected_secret

        if column := selected_secret(command.arguments, command.stdin):
            return f"the values of {column}"
    for program, *needed in map(str.split, _TOKEN_PRINTERS):
        if program == command.name and words.issuperset(needed):
            return "a token or a password"
    return ""


def _prints_named_value(command: Command) -> bool:
    if command.name in ("terraform", "tofu"):
        return "output" in command.arguments and not {"-raw", "-json"}.isdisjoint(command.arguments)
    return command.name == "dotenvx" and command.arguments[:1] == ["get"]


def prints_token(command: Command) -> bool:
    """Whether the command is like `gh auth token`, which prints one long value that a machine has made."""
    if command.name == "printenv" or not any("token" in word for word in command.arguments):
        return False
    return bool(printed_secret(command))


def _jq_program(jq: Command) -> str:
    """Empty if `--arg` or its like gives a name, which could be taken for the program."""
    if any(word.startswith("--arg") for word in jq.arguments):
        return ""
    return CommandOptions(jq.arguments).first_operand


def _shows_cluster_secret(command: Command) -> bool:
    options = CommandOptions(command.arguments, "o output n namespace context")
    is_secret = any(word.partition("/")[0] in ("secret", "secrets") for word in options.operands[1:2])
    form = options.last("o output")
    shows_values = form in ("yaml", "json") or ".data" in form
    return options.first_operand == "get" and is_secret and shows_values


def hides_values(command: Command) -> bool:
    """Whether the command prints at most the names, the count or a digest of the `NAME=value` lines that it reads."""
    name, arguments = command.name, command.arguments
    if name in _SUMMARISERS or keeps_names(command):
        return True
    if name in ("gh", "wrangler", "vercel", "fly", "flyctl"):
        return arguments[:1] in (["secret"], ["secrets"], ["env"])
    if name == "diff":
        return CommandOptions(arguments, READER_VALUED[name]).has_exactly("q brief")
    if name in _AWKS:
        program = CommandOptions(arguments, "F v").first_operand
        return re.fullmatch(r"(END)? ?\{ ?print (NR|length) ?\}", program) is not None
    if name == "jq":
        return any(re.fullmatch(r"(.*\|\s*)?(keys|keys_unsorted|length|type|empty)(\[\])?", word) for word in arguments)
    return name in SEARCHES and _shows_no_values(search_options(command))


def keeps_names(command: Command) -> bool:
    """Whether the command drops all that follows the first `=` of each line."""
    if command.name == "cut":
        options = CommandOptions(command.arguments, READER_VALUED["cut"])
        return options.last("d delimiter") == "=" and options.last("f fields") == "1"
    if command.name in _AWKS:
        options = CommandOptions(command.arguments, "F v")
        fields = re.findall(r"(?<!length\()\$\w+", options.first_operand)
        return options.last("F") == "=" and set(fields) == {"$1"}
    if command.name in ("sed", "gsed"):
        return any(re.search(pattern, word) for pattern in _SED_MASKS for word in command.arguments)
    return False


def excerpt_length(command: Command) -> str:
    """How many characters the command keeps of what it reads, as it is written. Empty if it is no such command."""
    if command.name == "cut":
        first, _, last = CommandOptions(command.arguments, READER_VALUED["cut"]).last("b c").partition("-")
        if first in ("", "1"):
            return last
    if command.name in ("head", "tail"):
        return CommandOptions(command.arguments, READER_VALUED[command.name]).last("c bytes")
    return ""


def lists_matching_files(command: Command) -> bool:
    """Whether the command is a search that prints only the names of files, as `grep -l` does."""
    if command.name not in SEARCHES:
        return False
    return search_options(command).has_exactly(_LISTS_FILES)


def _shows_no_values(options: CommandOptions) -> bool:
    if options.has_exactly(f"q c quiet count files {_LISTS_FILES}"):
        return True
    pattern = options.last("e regexp") or options.first_operand
    # Such a pattern starts with the line, and cannot match past the first `=`.
    stops_at_name = re.fullmatch(r"\^(\[\^[^]]*=[^]]*\]|\[[\w:\[-]+\]\]?|\\[ws+]|[\w*+?()|]|export )+=?", pattern)
    return options.has_exactly("o only-matching") and stops_at_name is not None


def picks_harmless_lines(command: Command) -> bool:
    """Whether the command picks lines or fields by a word that names no secret, as `grep PATH` does."""
    if command.name in ("jq", "yq"):
        fields = re.findall(r"\.([a-z]\w*)", CommandOptions(command.arguments).first_operand.lower())
        return not _ABOVE_VARIABLES.issuperset(fields) and not any(field.startswith("env") for field in fields)
    if command.name not in SEARCHES:
        return False
    words = _sought_words(command)
    is_inverted = search_options(command).has_exactly("v invert-match")
    # A hook has the harness's environment, so it can tell that `grep TRACKER` would find TRACKER_TOKEN.
    secret_names = " ".join(filter(is_secret_variable, os.environ)).lower()
    finds_secret = any(len(word) > 2 and word.lower() in secret_names for word in words)
    return bool(words) and not (names_secret(command) or finds_secret or is_inverted)


def names_secret(search: Command) -> bool:
    words = _sought_words(search)
    return any(is_secret_variable(word) or word.lower() in ("key", "api", "auth", "aws") for word in words)


def _sought_words(search: Command) -> list[str]:
    options = search_options(search)
    return re.findall(r"\w+", " ".join(options.values("e regexp")) or options.first_operand)


def prints_its_arguments(command: Command) -> bool:
    """Whether the command is a verbose `curl`, which prints the headers that it sends."""
    return command.name == "curl" and CommandOptions(command.arguments, "H d X u o").has_exactly("v verbose")


def sends_input(command: Command) -> bool:
    return command.name in _SENDERS or (command.name == "gh" and not hides_values(command))
