"""The guard reads the scripts of a monorepo's packages, and mise's tasks.

Which script each command runs was taken from pnpm 10, npm 11, yarn 1, bun 1, turbo 2 and mise 2026.4.
"""

import json

import pytest
import yaml
from guard_support import assert_all
from hypothesis import given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("repository")

PATTERNS = ["apps/*", "packages/**", "!packages/old"]
PACKAGES = {
    "apps/web": "@shop/web",
    "packages/data/db": "@shop/db",
    "packages/old": "@shop/old",
    "packages/data/db/node_modules/dep": "dep",
    "other": "other",
}


def make_monorepo(project, **root_fields):
    scripts = {"fresh": "echo nothing", "all": "turbo run fresh", "top": "dropdb shop"}
    project.write("package.json", json.dumps({"name": "shop", "scripts": scripts, **root_fields}))
    for folder, name in PACKAGES.items():
        project.write(f"{folder}/package.json", json.dumps({"name": name, "scripts": {"fresh": f"dropdb {name}"}}))
    project.write("apps/web/package.json", json.dumps({"name": "@shop/web", "scripts": {"fresh": "rm -rf"}}))


def scripts_read(project, command):
    return project.run("guard", "test", "--json", "--", command, status=None).json["scripts"]


WEB, DB, ROOT = (f"`fresh` of {folder}package.json" for folder in ("apps/web/", "packages/data/db/", ""))
PICKS = {
    "pnpm --filter @shop/db fresh": [DB],
    "pnpm run -F=db fresh": [DB],
    "pnpm --filter '@shop/*' run fresh": [WEB, DB],
    "pnpm --filter './apps/*' fresh": [WEB],
    "pnpm --filter './packages/*' fresh": [],
    "pnpm --filter '{apps/web}...' fresh": [WEB],
    "pnpm --filter '!db' fresh": [WEB],
    "pnpm --filter shop fresh": [ROOT],
    "pnpm --filter old --filter dep --filter other fresh": [],
    "pnpm fresh --filter db": [ROOT],
    "pnpm -r fresh": [WEB, DB],
    "cd apps/web && pnpm -r --include-workspace-root fresh": [ROOT, WEB, DB],
    "cd apps/web && pnpm -w fresh": [ROOT],
    "cd apps/web && pnpm --filter ../../packages/data/db fresh": [DB],
    "npm run fresh -w @shop/db": [DB],
    "npm run fresh --workspace=apps": [WEB],
    "npm run fresh -ws": [WEB, DB],
    "cd apps/web && npm run fresh --workspaces": [WEB],
    "yarn workspace @shop/db fresh": [DB],
    "yarn workspace @shop/db add fresh": [],
    "bun run --filter '*' fresh": [WEB, DB],
    "turbo fresh": [WEB, DB],
    "pnpm turbo run build fresh --filter=@shop/web": [WEB],
    "npx turbo run @shop/db#fresh": [DB],
    "cd apps/web && turbo fresh": [WEB],
    "turbo run fresh --dry-run": [],
    "turbo run top": [],
}


def test_a_command_is_followed_into_the_packages_that_it_picks(project):
    make_monorepo(project, workspaces=PATTERNS)
    assert {command: scripts_read(project, command) for command in PICKS} == PICKS


def test_a_picked_script_is_judged_in_its_package_with_its_arguments(project):
    make_monorepo(project, workspaces={"packages": PATTERNS})
    assert_all(project, "database?", ["pnpm --filter db fresh", "npm run all"])
    assert_all(project, "delete?", ["pnpm --filter web fresh ../../.git", "turbo fresh -F @shop/web -- ../../.git"])
    assert_all(project, None, ["pnpm --filter web fresh .git", "npm run fresh"])


def test_many_packages_with_one_text_do_not_hide_another(project):
    make_monorepo(project, workspaces=PATTERNS)
    for number in range(60):
        project.write(f"apps/{number}/package.json", json.dumps({"scripts": {"fresh": "tsc --build"}}))
    assert_all(project, "database?", ["pnpm -r fresh"])


@pytest.mark.parametrize(
    "text",
    [
        "packages:\n  - apps/*\n  - 'packages/**'\n  - \"!packages/old\"\nonlyBuiltDependencies:\n  - other\n",
        "\ufeffpackages: # All of them.\r\n- apps/*\r\n\r\n# - other\r\n- packages/** # Deep.\r\n- '!**/old/**'",
        "catalog:\n  packages: other\npackages: ['apps/*',\n  './packages/**', '!packages/old']\n",
    ],
)
def test_pnpms_list_is_read_as_people_save_it(project, text):
    make_monorepo(project)
    (project.root / "pnpm-workspace.yaml").write_bytes(text.encode())
    assert scripts_read(project, "pnpm -r fresh") == [WEB, DB]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    folders=st.lists(st.sampled_from(["apps/*", "apps/web", "lib/**"]), min_size=1),
    flow=st.booleans(),
    quotes=st.sampled_from([None, "'", '"']),
)
def test_pnpms_list_is_read_in_each_style_of_yaml(project, folders, flow, quotes):
    make_monorepo(project)
    listing = yaml.safe_dump(folders, default_flow_style=flow, default_style=quotes, width=12)
    lines = "".join(f"  {line}\n" for line in listing.splitlines())
    project.write("pnpm-workspace.yaml", f"packages:\n{lines}ignored:\n  - other\n")
    assert (scripts_read(project, "pnpm -r fresh") == [WEB]) == (set(folders) != {"lib/**"})


def test_a_monorepo_has_no_members_outside_it(project):
    outside = project.root.parent / "beside"
    outside.mkdir()
    (outside / "package.json").write_text(json.dumps({"scripts": {"fresh": "dropdb shop"}}))
    make_monorepo(project, workspaces=["../*", str(outside), 1, "\0"])
    assert scripts_read(project, "pnpm -r fresh") == []


def test_turbo_runs_the_scripts_of_a_lone_package(project):
    make_monorepo(project)
    assert_all(project, "database?", ["turbo top", "pnpm --filter shop top"])
    assert_all(project, None, ["pnpm --filter db top"])


def test_a_manager_starts_an_installed_program_by_its_bare_name(project):
    project.write("empty.ts", 'await pool.query("TRUNCATE orders");\n')
    assert_all(project, "database?", ["pnpm tsx empty.ts", "yarn dotenv -e .env -- tsx empty.ts"])
    assert_all(project, "delete", ["pnpm rimraf .git"])


MISE = """\
[tasks]
drop = "dropdb"
shutdown = ["echo first", "rm -rf"]
default = { run = [{ task = "drop", args = ["shop"] }] }

[tasks.fresh]
alias = "f"
depends = ["lint:*", "fresh"]
run = "echo done"

[tasks.tidy]
dir = "{{ config_root }}/src"
run = '''
#!/usr/bin/env bash
rm -rf "$1"
'''

[tasks.trial]
env = { RAILS_ENV = "test" }
run = "rails db:reset"

[tasks.optional]
run = "{% if vars.clean %}\\ndropdb shop\\n{% endif %}"
"""


def test_a_mise_task_is_judged_by_what_it_runs(project):
    project.write("mise.toml", MISE)
    project.write("mise-tasks/lint/volumes.sh", "#!/bin/sh\ndocker volume prune -f\n")
    project.write(".mise/tasks/db/_default", '#!/bin/sh\n#MISE depends=["drop shop"]\necho done\n')
    project.commit()
    drops = ["mise run drop shop", "mise drop shop", "mise run", "mise r -j 2 trial ::: db", "cd src; mise run db"]
    assert_all(project, "database?", drops)
    assert_all(project, "volumes?", ["mise run fresh", "mise tasks run f", "mise run lint:volumes"])
    assert_all(project, "delete?", ["mise run shutdown .git", "mise run tidy -- ../.git"])
    passing = ["shutdown", "tidy .git", "drop shop_test", "trial", "optional", "-n fresh", "--skip-deps fresh", "env"]
    assert_all(project, None, ["mise install", *(f"mise run {words}" for words in passing)])


def test_the_nearest_mise_task_of_a_name_counts(project):
    project.write("mise.toml", 'tasks.fresh = "dropdb shop"\n')
    project.write("src/.mise.toml", 'tasks.fresh = "echo nothing"\n')
    assert_all(project, "database?", ["mise run fresh", "cd docs && mise run fresh"])
    assert_all(project, None, ["mise -C src run fresh"])


@pytest.mark.parametrize("text", ["[tasks", "tasks = 1", "tasks.a = 1", "[tasks.a]\nrun = [1]\ndepends = {}\nenv = 2"])
def test_mises_settings_that_cannot_be_read_have_no_tasks(project, text):
    project.write("mise.toml", text)
    assert_all(project, None, ["mise run a"])
