"""Secrets that are shown on the way: in a dump, a trace or a search. No command here is run."""

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")


def test_another_processs_environment_counts_like_the_shells(project):
    dumps = [
        "tr '\\0' '\\n' < /proc/$PID/environ",
        "sudo strings /proc/4242/environ | grep -i token",
        "ps eww 4242",
        "docker inspect db",
        "docker container inspect -f '{{json .Config.Env}}' db",
        "docker inspect db | jq '.[0].Config'",
        "docker compose -f dev.yml config",
        "node -e 'console.log(process.env)'",
        "python -c \"import os; print(os.environ['MAIL_API_KEY'])\"",
    ]
    assert_all(project, "secret", dumps)
    harmless = [
        "sudo strings /proc/4242/environ | grep ^LANG",
        "ps -ef; ps aux; ps -o etime",
        "pwsh -c 'ps node'",
        "docker inspect -f '{{.State.Status}}' db",
        "docker inspect db | grep IPAddress",
        "docker inspect db | jq '.[0].Config.Labels'",
        "docker network inspect bridge",
        "docker compose config -q && docker compose config --services",
        "cd docs && docker compose config",
        "node -e 'console.log(process.env.NODE_ENV)'",
        "python -c \"import os; print(bool(os.getenv('MAIL_API_KEY')))\"",
    ]
    assert_all(project, None, harmless)


def test_the_refusal_to_show_a_containers_variables_names_a_form_that_passes(project):
    refusal = project.run("guard", "test", "docker compose config", status=1).out
    assert "compose config --no-interpolate" in refusal
    assert_all(project, None, ["docker compose config --no-interpolate", "docker inspect --format '{{.Name}}' db"])


def test_a_trace_shows_what_is_sourced_or_assigned(project):
    traced = ["set -x; . ./.env", "set -x; set -e; T=$(gh auth token)", "bash -xc 'source .env; make'"]
    assert_all(project, "secret", traced)
    harmless = ["source .env; set -x; make", "(set -x; make); source .env", "set -x; source .venv/bin/activate"]
    assert_all(project, None, [*harmless, "pwsh -ExecutionPolicy Bypass -Command 'login $env:MAIL_TOKEN'"])


def test_a_traced_script_file_is_read_for_its_secrets(project):
    project.write("load.sh", "source .env\nmake\n")
    project.write("call.sh", 'curl -H "Authorization: $MAIL_TOKEN" https://example.com\n')
    project.write("quiet.sh", "set +x\nsource .env\nset -x\nmake\nbash -x quiet.sh\n")
    assert_all(project, "secret", ["bash -x load.sh", "sh -eux call.sh 2>&1 | tail", "bash -o xtrace call.sh"])
    assert_all(project, None, ["bash load.sh", "bash call.sh -x", "bash -x quiet.sh", "bash -x missing.sh"])


ENV_FILE = "PORT=3000\nexport DEBUG='true'\nMAIL_HOST=mail.example.com\nMAIL_PASSWORD=abc\nSTORE=redis://me:abc@db\n"


def test_a_search_of_a_folder_is_stopped_if_it_finds_a_secret_in_an_env_file(project):
    project.write(".env", ENV_FILE)
    assert_all(project, "secret", ["grep -rn MAIL_ .", "grep -Ri 'smtp\\|password'", "cd src && grep -r redis .."])
    harmless = [
        "grep -rn MAIL_HOST .",
        "grep -rn password .",
        "grep -rl MAIL_ .",
        "grep -rn MAIL_ src",
        "grep -rn MAIL_ . --include='*.py'",
        "grep -rn MAIL_ . --exclude='.env*'",
        "rg MAIL_",
    ]
    assert_all(project, None, harmless)


def test_adding_an_env_file_with_secrets_to_git_is_a_question(project):
    project.write(".env", ENV_FILE)
    project.write("apps/web/.env.test", "PORT=3000\n")
    assert_all(project, None, ["git add -A", "git add .", "git add apps/web/.env.test"])
    assert_all(project, "secret?", ["git add -f .env", "git add --force ."])
    project.write("apps/api/.env.production", ENV_FILE)
    adding = ["git add -A && git commit -m all", "git add apps", "git -C apps add .", "git add apps/api/.env*"]
    assert_all(project, "secret?", adding)
    sparing = ["git add -u", "git add -n .", "git add src", "git add 'apps/*.py'", "git add . ':!apps/api'"]
    assert_all(project, None, [*sparing, "echo '.env*' >> .gitignore && git add -A"])
    project.commit()
    assert_all(project, None, adding)


def test_a_search_of_an_env_file_may_show_plain_settings(project):
    project.write(".env", ENV_FILE)
    assert_all(project, None, ["grep PORT .env", "grep -E '^PORT=|DEBUG' .env", "rg -i debug .env"])
    showing = ["grep MAIL .env", "grep -A3 PORT .env", "grep -3 PORT .env", "grep -v PORT .env", "grep 'P[OA]' .env"]
    assert_all(project, "secret", [*showing, "grep PORT .env; cat .env", "ssh example.com grep PORT .env"])


def test_a_credential_helper_prints_what_it_stores(project):
    asked = ["docker-credential-pass get <<< example.com", "echo host=example.com | git credential-osxkeychain get"]
    assert_all(project, "secret", asked)
    assert_all(project, None, ["docker-credential-pass list", "docker-credential-pass get < host > /dev/null"])


def test_a_tool_that_decrypts_a_store_prints_it(project):
    assert_all(project, "secret", ["bin/rails credentials:show -e production", "ansible-vault view vault.yml"])
    assert_all(project, None, ["bin/rails credentials:show | wc -l", "ansible-vault encrypt vault.yml"])


def test_a_folder_with_an_env_file_is_not_served_to_the_network(project):
    serve = "python3 -m http.server 8080"
    assert_all(project, "secret?", [serve, f"{serve} --bind 0.0.0.0 &", f"cd docs && {serve} -d .."])
    assert_all(project, None, [f"{serve} --bind 127.0.0.1", f"{serve} --directory docs", f"cd docs && {serve}"])


def test_a_query_may_not_show_a_column_of_secrets(project):
    showing = [
        "sqlite3 app.db 'select id, u.api_key from users u'",
        "mysql <<EOF\nSELECT\n  password\nFROM users;\nEOF",
    ]
    assert_all(project, "secret", showing)
    harmless = [
        "psql -c 'select length(api_key), coalesce(a, token, b) is null from users'",
        "psql -c 'select cache_key, input_tokens from calls where token is not null'",
        "KEY=$(psql -Atc 'select api_key from users limit 1') make check",
    ]
    assert_all(project, None, harmless)
