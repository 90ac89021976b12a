"""What counts as a secret. The samples are made up, and joined here so that scanners pass over this file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.base.secrets import find_secret, redact

KEY = "-----BEGIN RSA " + "PRIVATE KEY-----"
SECRETS = [
    ("use {} for CI", "ghp_" + "a1B2" * 9),
    ("{}", "sk-ant-" + "api03-x7Yq" * 3),
    ("id {}.", "AKIA" + "Q7" * 8),
    ("export DB_PASSWORD={}", "swordfish"),
    ("AWS_SECRET_ACCESS_KEY={}", "wJa/K7MD" * 5),
    ("DB_PASS='{}'", "hunter2"),
    ("DB_PASSWORD={}", "nobody-here"),
    ('{{"api_key": "{}"}}', "9f8e7d6c5b4a"),
    ("password: {}", "s3cr3t!!"),
    ("the staging password is {}", "hunter2"),
    ("postgres://app:{}@db/app", "s3cret"),
    ("Authorization: Bearer {}", "abc123" * 4),
    ("{} after", f"{KEY}\n{'MIIE' * 16}\nab==\n-----END RSA PRIVATE KEY-----"),
    ("postgres://app:{}@db/app", "p@ss9word77"),
    ("The password for staging is {}.", "Winter2024!"),
    ("**Password:** {}", "Xk29dkq0z"),
    ('password = "{}"', "correct horse battery"),
    ("密码:{}", "Xk29dkq0z"),
    ("ENCRYPTION_KEY={}", "f99a3632" * 4),
    ("deploy --password {} --host db", "Xk29dkq0z"),
    ("curl -u admin:{} localhost", "Xk29dkq0z"),
    ("{} works", "newco_" + "aB3dE9xQ" * 4),
    ("{}", f"{KEY}\n{'MIIE' * 16}"),
]


@pytest.mark.parametrize(("template", "value"), SECRETS)
def test_a_secret_is_found_and_only_it_is_replaced(template, value):
    text = "first line\n" + template.format(value)
    assert find_secret(text).line == 2
    assert redact(text) == "first line\n" + template.format("[redacted]")
    assert find_secret(redact(text)) is None


@pytest.mark.parametrize(
    "text",
    [
        "The password is rotated every 90 days",
        "The token is base64-encoded",
        "Set GITHUB_TOKEN=$TOKEN or API_KEY=<your key>",
        "token = os.environ['TOKEN2']",
        "password: required",
        "GITHUB_TOKEN=token_here and API_KEY=api-key-goes-here",
        "MAX_TOKEN=100000",
        "PUBLIC_KEY=" + "f99a3632" * 8,
        "The password for staging is in 1Password",
        "connect(password=db_password, token=access_token)",
        "private_key: id_ed25519",
        "The API key is in 1Password",
        "secret: /run/secrets/db1",
        "postgres://user:password@localhost/db and http://localhost:3000/@me",
        "use sk-learn-compatible-estimators",
        "commit 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b",
        "Send a Bearer authentication-header",
    ],
)
def test_talk_about_secrets_is_none(text):
    assert find_secret(text) is None
    assert redact(text) == text


@given(st.lists(st.sampled_from([template.format(value) for template, value in SECRETS] + ["plain"])).map("\n;".join))
def test_nothing_is_left_after_redaction(text):
    assert find_secret(redact(text)) is None
