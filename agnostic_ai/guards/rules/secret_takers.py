"""The programs that store, seal or use what they get on stdin, and print none of it."""

from __future__ import annotations

from itertools import pairwise

from agnostic_ai.guards.command import CONTAINER_TOOLS, DATABASE_CLIENTS, Command, CommandOptions, names

_TAKERS = names("ssh-add chpasswd passwd cryptsetup kubeseal")
_FLAGS = names("--password-stdin --token-stdin --with-token --with-api-key --passphrase-fd")
_STORES = names("secret secrets secretsmanager kv env credential pass secret-tool")
_STORING_VERBS = names("add approve create create-secret import insert put put-secret-value set store")
_DEPLOYING_VERBS = names("up deploy install upgrade create")
_SHOWING_FLAGS = names("--debug --dry-run")
_FILLERS = names("sed gsed jq envsubst cat")
_ECHOING_TOOLS = names("az bao doppler echo heroku infisical netlify printf")  # These print what they have stored.


def takes_secret(readers: list[Command]) -> bool:
    """`readers` are a command, and those that it starts one within the other."""
    command = readers[-1]
    if any(map(_reads_password, readers)) and command.name not in ("cat", "tee"):
        return True
    if command.name in _TAKERS or not _FLAGS.isdisjoint(command.arguments):
        return True
    if command.name in ("gpg", "gpg2"):
        return "--import" in command.arguments
    if command.name in ("kubectl", "oc"):
        return _applies_quietly(command)
    if command.name in (*CONTAINER_TOOLS, "helm") and "-" in command.arguments:
        return not _DEPLOYING_VERBS.isdisjoint(command.arguments) and _SHOWING_FLAGS.isdisjoint(command.arguments)
    if command.words[:3] == ["az", "devops", "login"]:
        return True
    if command.name in DATABASE_CLIENTS:
        return not _prints_statements(command)
    return command.name not in _ECHOING_TOOLS and _stores_by_its_words(command)


def is_request_with_variables(curl: Command, sources: list[Command]) -> bool:
    """Whether curl gets a body with variables filled in, which is the same as giving them as words."""
    if CommandOptions(curl.arguments).has_exactly("trace trace-ascii"):
        return False
    return bool(sources) and all(source.is_implied or source.name in _FILLERS for source in sources)


def _reads_password(command: Command) -> bool:
    options = CommandOptions(command.arguments, "u g p", stop_at_operand=True)
    return command.name == "sudo" and options.has_exactly("S stdin")


def _prints_statements(client: Command) -> bool:
    if client.name in ("mysql", "mariadb"):
        return CommandOptions(client.arguments, "h p u D").has_exactly("v verbose")
    return CommandOptions(client.arguments, "d h U v").has_exactly("a e echo echo-all echo-queries")


def _applies_quietly(kubectl: Command) -> bool:
    options = CommandOptions(kubectl.arguments, "f n o context filename kubeconfig namespace output")
    return options.first_operand in ("apply", "create", "replace") and options.last("o output") in ("", "name")


def _stores_by_its_words(command: Command) -> bool:
    """Whether the command is like `gcloud secrets versions add` or `firebase functions:secrets:set`."""
    operands = CommandOptions(command.arguments).operands[:3]
    words = [command.name, *(part for word in operands for part in word.split(":") if part != "versions")]
    return any(store in _STORES and verb in _STORING_VERBS for store, verb in pairwise(words))
