"""Which files hold secrets."""

from __future__ import annotations

import os
from pathlib import PurePath

from agnostic_ai.base.env_files import EXAMPLE_WORDS, is_env_file, name_words
from agnostic_ai.guards.command import names

PRIVATE_KEY = "a private key"
CREDENTIALS = "a credentials file"

_PUBLIC = names("pub public cert certs certificate crt ca cacert cacerts chain fullchain bundle csr dhparam root roots")
_KEY_NAMES = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519")
_KEY_STORES = (".p12", ".pfx", ".ppk", ".jks", ".keystore", ".p8")
_OPEN_SSH_FILES = ("config", "known_hosts", "authorized_keys", "allowed_signers")
_CREDENTIAL_ENDINGS = tuple(
    f"/{ending}"
    for ending in names(
        ".aws/credentials .kube/config .docker/config.json containers/auth.json .netrc _netrc .pypirc .pgpass .my.cnf"
        " .git-credentials git/credentials .cargo/credentials .cargo/credentials.toml .gem/credentials gh/hosts.yml"
        " composer/auth.json .composer/auth.json .m2/settings.xml pypoetry/auth.toml .vault-token .s3cfg .boto"
        " credentials.tfrc.json .terraformrc rclone/rclone.conf doctl/config.yaml huggingface/token etc/shadow"
        " credentials.json .credentials.json kubeconfig .dev.vars .gradle/gradle.properties .config/hub"
        " age/keys.txt glab-cli/config.yml .databrickscfg .snowsql/config .oci/config"
        " .codex/auth.json opencode/auth.json oauth_creds.json .fly/config.yml com.vercel.cli/auth.json"
        " secrets.json secrets.yaml secrets.yml secrets.toml"
        " kubernetes/admin.conf login.keychain-db postgresql/pgpass.conf roaming/terraform.rc .mylogin.cnf"
        " roaming/nuget/nuget.config com.vercel.cli/data/auth.json system32/config/sam system32/config/security"
    )
)
_CREDENTIAL_FOLDERS = (
    "/.config/gcloud/",
    "/.azure/",
    "/.aws/sso/",
    "/.aws/cli/",
    "/.gnupg/",
    "/etc/ssl/private/",
    "/appdata/roaming/gcloud/",
    "/appdata/roaming/github cli/",
    "/appdata/roaming/gnupg/",
    "/roaming/microsoft/credentials/",
    "/local/microsoft/credentials/",
    "/roaming/microsoft/protect/",
    "/local/microsoft/vault/",
)
_SECRET_FOLDERS = ("/.ssh", "/.aws", "/.kube")  # Each of these holds open files too.
_TRANSLATION_FOLDERS = names("locale locales i18n translations lang")
_MAY_HOLD_TOKENS = (".npmrc", ".yarnrc.yml", ".envrc")


def secret_kind(path: str, is_tree: bool = False) -> str:
    """What the file is, as in "an env file"; empty if it is no secret. `is_tree`: all beneath it is read too."""
    text = PurePath(path).as_posix().lower()
    folder, _, name = text.rpartition("/")
    if is_tree and (text.endswith(_SECRET_FOLDERS) or f"{text}/".endswith(_CREDENTIAL_FOLDERS)):
        return "a folder of credentials"
    if os.path.isdir(path) or name.endswith(".pub") or text.endswith("/.azure/config"):
        return ""
    if name == "environ" and folder.startswith("/proc/"):
        return "the environment of a process"
    if is_env_file(name):
        return "an env file"
    if folder.endswith("/.ssh") and not name.startswith(_OPEN_SSH_FILES):
        return PRIVATE_KEY
    if _is_private_key(path, name):
        return PRIVATE_KEY
    if _is_credentials(path, text):
        return CREDENTIALS
    return ""


def _is_private_key(path: str, name: str) -> bool:
    words = name_words(name)
    is_key_name = name.startswith(_KEY_NAMES) and name.partition(".")[2] in ("", "bak", "old", "orig", "txt")
    if words.isdisjoint(EXAMPLE_WORDS) and (is_key_name or name.endswith(_KEY_STORES)):
        return True
    if not name.endswith((".pem", ".key")) and not (name.startswith("ssh_host_") and name.endswith("_key")):
        return False
    content = start_of(path)
    is_named_private = words & {"key", "private", "privkey"} and words.isdisjoint({"pub", "public", *EXAMPLE_WORDS})
    if b"PRIVATE KEY" in content or is_named_private:
        return True
    return b"CERTIFICATE" not in content and b"PUBLIC KEY" not in content and words.isdisjoint(_PUBLIC | EXAMPLE_WORDS)


def _is_credentials(path: str, text: str) -> bool:
    """`text` is the path in lower case, with forward slashes."""
    folder, _, name = text.rpartition("/")
    if name == "credentials.json" and not _TRANSLATION_FOLDERS.isdisjoint(folder.split("/")[-2:]):
        return False
    if text.endswith(_CREDENTIAL_ENDINGS) or any(part in text for part in _CREDENTIAL_FOLDERS):
        return True
    if name in _MAY_HOLD_TOKENS:
        return _may_hold_token(path)
    words = name_words(name)
    is_account = {"service", "account"} <= words or "adminsdk" in words
    is_named = is_account or name.startswith(("client_secret", "serviceaccount"))
    return name.endswith(".json") and is_named and words.isdisjoint(EXAMPLE_WORDS)


def _may_hold_token(path: str) -> bool:
    """Most copies in a project hold only settings. One that is not there to look at may hold anything."""
    if not os.path.isfile(path) or os.path.dirname(path) == os.path.expanduser("~"):
        return True
    lines = start_of(path).lower().splitlines()
    return any(
        word in line and b"$" not in line for line in lines for word in (b"auth", b"token", b"pass", b"secret", b"key")
    )


def start_of(path: str) -> bytes:
    try:
        if os.path.isfile(path):  # Opening a pipe would wait.
            with open(path, "rb") as file:
                return file.read(32_768)
    except OSError:
        pass
    return b""
