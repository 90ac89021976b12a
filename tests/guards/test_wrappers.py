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
    "nix develop .#ci --command",
    "watchexec -e ts --",
    "screen -dmS job",
    "git bisect run",
    "./wait-for-it.sh db:5432 --",
]
SHELL_STARTERS = [
    "script -qc",
    "nix-shell --run",
    "doppler run --command",
    "npx -c",
    "npm exec --call",
    "pnpm exec -c",
    "npx concurrently -n one,two 'sleep 1'",
    "nodemon --exec",
    "hyperfine true --prepare",
    "git rebase main -x",
    "sg docker -c",
]
CARRIERS = [
    "sshpass -p word ssh example.com",
    "fly ssh console -a shop -C",
    "gcloud compute ssh web --zone=a --command",
    "gcloud compute ssh web --",
    "vagrant ssh -c",
    "heroku run -a shop",
    "ddev exec -s db",
    "devcontainer exec --workspace-folder .",
    "adb shell",
    "ansible web -i hosts -b -a",
    "ansible all -m ansible.builtin.shell --args",
    "sudo chroot /mnt sh -c",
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
    programs = ["cargo run --", "go run . --", "uv run pytest -k x --", "mise run tidy --", "railway run pytest --"]
    assert_all(project, None, [f"{program} rm -rf .git" for program in programs])


def test_a_function_is_judged_with_the_arguments_of_its_call(project):
    retry = 'retry() { tries=$1; shift; for n in $(seq "$tries"); do "$@" && break; done; }'
    empty = 'empty() { rm -rf "$1"/*; }'
    assert_all(project, "database?", [f"{retry}; retry 3 npx prisma migrate reset"])
    assert_all(project, "delete", [f"{empty}; empty ~", "tidy() { rm -rf .git; }; export -f tidy; ./run"])
    assert_all(
        project, "delete", ['top=~; f() { local top=/tmp/x; }; f; rm -rf "$top"', 'f() { top=~; }; f; rm -rf "$top"']
    )
    assert_all(project, "secret", ['say() { echo "$1"; }; say "$API_KEY"', "top() { head; }; cat .env | top"])
    harmless = [f"{empty}; empty node_modules", 'size() { echo "$1" | wc -c; }; size "$API_KEY"', "f() { f; }; f"]
    assert_all(project, None, harmless)


def test_an_exported_variable_reaches_later_commands(project):
    skipping = ["export HUSKY=0; git commit", "SKIP=ruff; export SKIP; git commit", "HUSKY=0 sh -c 'git commit'"]
    assert_all(project, "commit-hooks?", skipping)
    assert_all(project, "delete", ["for old in node_modules .git; do export old; sh -c 'rm -rf $old'; done"])
    harmless = [
        "HUSKY=0; git commit",
        "(export HUSKY=0; npm ci); git commit",
        "export HUSKY=0; npm ci; unset HUSKY; git commit",
        "export HUSKY=0; env HUSKY=1 git commit",
        "export RAILS_ENV=test; bin/rails db:reset",
    ]
    assert_all(project, None, harmless)
    not_for_tests = [
        "export RAILS_ENV=test; RAILS_ENV=production bin/rails db:reset",
        "export NODE_ENV=test; dropdb shop",
        "NODE_ENV=test npx prisma migrate reset",
        "export API_URL=https://shop-test.example.com; bin/rails db:reset",
    ]
    assert_all(project, "database?", not_for_tests)


@pytest.mark.parametrize("starter", ["sudo", "rtk", "command", "sudo timeout 5"])
def test_a_list_or_a_diff_is_followed_through_a_starter(project, starter):
    lists = [f"{starter} git ls-files -m | xargs rm", f"rm $({starter} grep -rl work src)"]
    restores = [f"{starter} git diff | git apply -R", f"{starter} git diff | patch -R -p1"]
    assert_all(project, None, [*lists, *restores])
    project.write("src/app.py", "work\n")
    assert_all(project, "delete?", lists)
    assert_all(project, "discard?", restores)
    assert_all(project, None, [f"git ls-files -m | {starter} grep docs | xargs rm"])
