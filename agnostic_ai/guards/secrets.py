"""Which files hold secrets."""

from __future__ import annotations

import os
from pathlib import PurePath

from agnostic_ai.guards.command import names

# A word of these in an env file's name makes it a pattern to fill in, or code that reads the real one.
_EXAMPLES = names("example examples sample template tmpl tpl dist defaults default schema j2 ts js mjs py md rst")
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
        " age/keys.txt .streamlit/secrets.toml glab-cli/config.yml .databrickscfg .snowsql/config .oci/config"
        " .codex/auth.json opencode/auth.json oauth_creds.json .fly/config.yml com.vercel.cli/auth.json"
    )
)
_CREDENTIAL_FOLDERS = ("/.config/gcloud/", "/.azure/", "/.aws/sso/", "/.aws/cli/", "/.gnupg/", "/etc/ssl/private/")
_SECRET_FOLDERS = ("/.ssh", "/.aws", "/.kube")  # beside those; each holds open files too
_TRANSLATION_FOLDERS = names("locale locales i18n translations lang")
_MAY_HOLD_TOKENS = (".npmrc", ".yarnrc.yml", ".envrc")


def secret_kind(path: str, is_tree: bool = False) -> str:
    """What the file is, as in "an env file"; empty if it is no secret. `is_tree`: all beneath it is read too."""
    text = PurePath(path).as_posix().lower()
    folder, _, name = text.rpartition("/")
    words = set(name.replace("-", ".").replace("_", ".").split("."))
    if is_tree and (text.endswith(_SECRET_FOLDERS) or f"{text}/".endswith(_CREDENTIAL_FOLDERS)):
        return "a folder of credentials"
    if os.path.isdir(path) or name.endswith(".pub") or text.endswith("/.azure/config"):
        return ""
    if is_env_file(name):
        return "an env file"
    if folder.endswith("/.ssh") and not name.startswith(_OPEN_SSH_FILES):
        return "a private key"
    is_key_name = name.startswith(_KEY_NAMES) and name.partition(".")[2] in ("", "bak", "old", "orig", "txt")
    if not words & _EXAMPLES and (is_key_name or name.endswith(_KEY_STORES)):
        return "a private key"
    if name.endswith((".pem", ".key")) or (name.startswith("ssh_host_") and name.endswith("_key")):
        content = _start_of(path)
        is_public = b"CERTIFICATE" in content or b"PUBLIC KEY" in content or words & (_PUBLIC | _EXAMPLES)
        is_named_private = words & {"key", "private", "privkey"} and not words & {"pub", "public", *_EXAMPLES}
        return "a private key" if b"PRIVATE KEY" in content or is_named_private or not is_public else ""
    is_account = name.endswith(".json") and (
        {"service", "account"} <= words or "adminsdk" in words or name.startswith(("client_secret", "serviceaccount"))
    )
    if name == "credentials.json" and _TRANSLATION_FOLDERS.intersection(folder.split("/")[-2:]):
        return ""
    if text.endswith(_CREDENTIAL_ENDINGS) or any(part in text for part in _CREDENTIAL_FOLDERS):
        return "a credentials file"
    if (is_account and not words & _EXAMPLES) or (name in _MAY_HOLD_TOKENS and _may_hold_token(path)):
        return "a credentials file"
    return ""


def is_env_file(name: str) -> bool:
    is_env = name.endswith(".env") or name.startswith((".env.", ".env-", ".env_", ".env~"))
    return is_env and not _EXAMPLES.intersection(name.replace("-", ".").replace("_", ".").split("."))


def _may_hold_token(path: str) -> bool:
    """Most copies in a project hold only settings. One that is not there to look at may hold anything."""
    if not os.path.isfile(path) or os.path.dirname(path) == os.path.expanduser("~"):
        return True
    lines = _start_of(path).lower().splitlines()
    return any(
        word in line and b"$" not in line for line in lines for word in (b"auth", b"token", b"pass", b"secret", b"key")
    )


def _start_of(path: str) -> bytes:
    try:
        if os.path.isfile(path):  # opening a pipe would wait
            with open(path, "rb") as file:
                return file.read(32_768)
    except OSError:
        pass
    return b""
