"""A command is judged the same when another program starts it."""

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")

STARTERS = [
    "env $(cat .env | xargs)",
    "env $(grep -v '^#' .env | xargs) NODE_ENV=production",
    "env $(<.env)",
    "sudo -E $(cat .env | xargs)",
    "eval $(cat .env | xargs)",
    "npx dotenv-cli@7 -e .env --",
    "dotenv -f .env run",
    "env-cmd -f .env",
    "doppler run -c dev --",
    "railway run -e production",
    "vercel env run --",
    "aws-vault exec production --",
    "mise x node@22 --",
    "uv --directory api run",
    "corepack pnpm exec",
    "gosu app",
    "rtk",
    "rtk proxy",
]
SHELL_STARTERS = ["script -qc", "nix-shell --run", "doppler run --command"]
CARRIERS = [
    "sshpass -p word ssh example.com",
    "fly ssh console -a shop -C",
    "gcloud compute ssh web --zone=a --command",
    "gcloud compute ssh web --",
    "vagrant ssh -c",
    "heroku run -a shop",
]


@pytest.mark.parametrize("starter", STARTERS)
def test_the_command_after_a_starter_is_judged(project, starter):
    assert_all(project, "database?", [f"{starter} npx prisma@latest migrate reset"])
    assert_all(project, "delete", [f"{starter} rm -rf .git"])
    assert_all(project, "secret", [f"{starter} printenv API_KEY"])
    assert_all(project, None, [f"{starter} npx prisma generate", f"{starter} git status"])


@pytest.mark.parametrize("starter", SHELL_STARTERS)
def test_the_script_in_a_flag_is_judged(project, starter):
    assert_all(project, "delete", [f"{starter} 'ls && rm -rf .git'"])
    assert_all(project, None, [f"{starter} 'ls && git status'"])


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_platform_carries_a_command_to_another_machine(project, carrier):
    assert_all(project, "delete?", [f"{carrier} 'rm -rf /data'"])
    assert_all(project, "secret", [f"{carrier} env"])
    assert_all(project, None, [f"{carrier} 'df -h'"])


def test_the_arguments_of_a_program_are_no_command(project):
    programs = ["cargo run --", "go run . --", "uv run pytest -k x --", "mise run tidy --"]
    assert_all(project, None, [f"{program} rm -rf .git" for program in programs])
