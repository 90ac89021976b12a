"""Commands that destroy data outside the files: databases, clouds and clusters, and container volumes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from agnostic_ai.guards.command import (
    CONTAINER_TOOLS,
    DATABASE_CLIENTS,
    MAY_DELETE,
    Command,
    CommandOptions,
    names,
    program_name,
)
from agnostic_ai.guards.rules.exposure import is_secret_variable

# A row names the programs, then the words that must all be among the arguments.
# `|` gives a choice, `*` stands for any text, and `!` marks a word that must be absent.
_DATABASE = (
    "dropdb|dropuser|pg_dropcluster",
    "mysqladmin|mariadb-admin drop",
    "pg_restore --clean|-c",
    "mongorestore --drop",
    "prisma migrate reset",
    "prisma db push --force-reset|--accept-data-loss",
    "rails|rake db:drop*|db:reset|db:purge*|db:migrate:reset|db:schema:load|db:truncate_all",
    "artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe",
    "manage.py|django-admin|django flush|reset_db",
    "console doctrine:database:drop|doctrine:schema:drop",
    "console doctrine:fixtures:load !--append",
    "alembic|flask downgrade base",
    "supabase db reset",
    "dotnet ef database drop",
    "mix ecto.drop|ecto.reset",
    "flyway clean",
    "liquibase dropall|drop-all",
    "gradle|gradlew|mvn|mvnw flywayclean|flyway:clean|liquibase:dropall",
    "typeorm schema:drop",
    "ace|payload|mikro-orm migrate:fresh|migrate:reset|migration:fresh|migration:reset|schema:fresh",
    "knex migrate:rollback --all",
    "dbmate|migrate drop",
    "migrate down -all",
    "goose reset",
    "atlas schema clean",
    "drush sql-drop|sql:drop",
    "sequelize|sequelize-cli db:drop|db:migrate:undo:all",
    "sqlx|diesel database drop|reset",
    "drizzle-kit push --force",
    "heroku pg:reset",
    "turso db destroy",
    "bq rm",
)
_CLOUD = (
    "terraform|tofu|terragrunt|pulumi|cdk|cdktf destroy|-destroy|force-unlock",
    "terraform|tofu|terragrunt apply -auto-approve|--auto-approve",
    "terraform|tofu|terragrunt state rm",
    "terraform|tofu workspace delete",
    "pulumi stack rm",
    "serverless|sls|sst remove",
    "sam|eksctl|kops delete",
    "kubectl|k|oc delete --all|-a|--all-namespaces",
    "kubectl|k|oc delete namespace*|ns|ns/*|project|pv|pvc*|persistentvolume*",
    "kubectl|k|oc delete crd*|customresourcedefinition*|node|nodes",
    "kubectl|k|oc delete deploy*|statefulset*|sts|sts/*|daemonset*|service|services|svc|svc/*|secret*",
    "kubectl|k|oc delete -f|-k|--filename*|--kustomize*",
    "kubectl|k|oc replace --force",
    "kubectl|k|oc drain",
    "helm uninstall|delete",
    "helmfile destroy",
    "aws s3 rb",
    "aws s3 rm --recursive",
    "aws s3 sync --delete",
    "aws delete-*|terminate-*|batch-delete-*|schedule-key-deletion",
    "gcloud|az|doctl|hcloud|oci|ibmcloud|linode-cli|scw|wrangler delete|delete-batch|destroy|purge",
    "gcloud storage rm -r|--recursive",
    "gsutil rb",
    "gsutil rm -r|-rf|*[*][*]",
    "rclone purge",
    "fly|flyctl destroy",
    "heroku apps:destroy|addons:destroy|destroy",
    "vercel remove|rm",
    "netlify sites:delete",
    "firebase firestore:delete|database:remove",
    "gh repo|release delete|delete-asset",
    "glab repo delete",
    "npm|pnpm|yarn unpublish",
    # A host does not give a secret back, so it may have the only copy.
    "gh|glab secret|variable delete|remove",
    "fly|flyctl|supabase secrets unset",
    "heroku|netlify config:unset|env:unset|env:delete",
)
_VOLUMES = (
    "docker|podman|nerdctl volume rm|remove|prune",
    "docker|podman|nerdctl system prune --volumes",
    "podman system reset",
    "lvremove|vgremove|pvremove",
    "zpool|zfs|vagrant|lando destroy",
    "ddev delete !images",
    "colima|minikube delete !kubectl !image !cache",
    "wsl --unregister",
    "supabase stop --no-backup",
    "docker|podman|nerdctl|docker-compose|podman-compose|sail down -v|--volumes",
)
_SETS = (
    ("database", "would destroy data in a database", _DATABASE),
    ("cloud", "would destroy resources in a cloud or a cluster", _CLOUD),
    ("volumes", "would delete volumes and the data in them", _VOLUMES),
    ("commit-hooks", "would remove the repository's hooks", ("pre-commit|prek|lefthook|husky uninstall",)),
)
_ONLY_LOOKS = ("--help", "help", "--dry-run*", "--dryrun", "--pretend", "plan", "preview", "--preview-only")
_CONSOLES = (("artisan", "tinker"), ("rails", "runner"), ("rails", "console"), ("manage.py", "shell"))
# These run the program that one of their arguments names.
_LAUNCHERS = names(
    "docker podman docker-compose kubectl oc ssh python php ruby node npm pnpm yarn bun sail ddev lando herd heroku"
)
_THROWAWAY = r"_test\b|\btest_|[:=-]test\b|\btest[:-]|\bdatabase (if exists )?tests\b|/tmp/|:memory:"


def destroyed_by(command: Command) -> Iterator[tuple[str, str]]:
    """Each set that the command falls in, with what it would do."""
    for words in _programs(command):
        lower = [word.lower() for word in words]
        program = program_name(lower[0])
        if any(_has(lower, pattern) for pattern in _ONLY_LOOKS):
            continue
        for name, harm, rows in _SETS:
            is_hit = any(_matches(row, program, lower[1:]) for row in rows)
            if name == "database":
                is_hit = is_hit or _runs_destroying_query(program, words[1:], command.stdin)
                is_hit = is_hit and not _is_for_throwaway(command, lower)
            if is_hit:
                yield name, harm
    yield from _by_subcommand(command)
    if command.name in CONTAINER_TOOLS and ("rm" in command.arguments or "prune" in command.arguments):
        from agnostic_ai.guards.rules.containers import lost_with_containers

        if harm := lost_with_containers(command):
            yield "volumes", harm
    if command.words[:3] == ["gh", "repo", "edit"] and _makes_public(command):
        yield "cloud", "would show the repository and all its history to everyone"


def _makes_public(command: Command) -> bool:
    return CommandOptions(command.arguments, "visibility").last("visibility") == "public"


def _by_subcommand(command: Command) -> Iterator[tuple[str, str]]:
    lower = [word.lower() for word in command.words]
    text = " ".join([*(word[:80] for word in lower), ""])
    if not any(stem in text for stem in (*MAY_DELETE, " rm ")) or any(_has(lower, word) for word in _ONLY_LOOKS):
        return
    from agnostic_ai.guards.rules.subcommands import named_set

    found = named_set(command)
    if found != "database" or not _is_for_throwaway(command, lower):
        yield from ((name, harm) for name, harm, _ in _SETS if name == found)


def _programs(command: Command) -> Iterator[list[str]]:
    """The command's words, and those of a program that it starts, as `docker exec db psql` does."""
    if not command.words:
        return
    yield command.words
    if command.name not in _LAUNCHERS:
        return
    words = command.arguments
    if command.name == "ssh":
        words = " ".join(words).split()
    for position, word in enumerate(words):
        if not word.startswith("-") and " " not in word:
            yield words[position:]


def _matches(row: str, program: str, arguments: list[str]) -> bool:
    if program not in row:
        return False
    programs, *needed = row.split()
    if program not in programs.split("|"):
        return False
    return all(_meets(arguments, choice) for choice in needed)


def _meets(arguments: list[str], choice: str) -> bool:
    if choice.startswith("!"):
        return choice[1:] not in arguments
    return any(_has(arguments, pattern) for pattern in choice.split("|"))


def _has(words: list[str], pattern: str) -> bool:
    if "*" not in pattern:
        return pattern in words
    if pattern.index("*") == len(pattern) - 1:
        return any(word.startswith(pattern[:-1]) for word in words)
    return any(fnmatchcase(word, pattern) for word in words)


def _runs_destroying_query(program: str, arguments: list[str], stdin: str) -> bool:
    if arguments and (program, arguments[0]) in _CONSOLES:
        from agnostic_ai.guards.rules.queries import code_destroys_data

        return code_destroys_data(arguments, stdin)
    if program not in DATABASE_CLIENTS:
        return False
    from agnostic_ai.guards.rules.queries import destroys_data

    return destroys_data(program, arguments, stdin)


def _is_for_throwaway(command: Command, words: list[str]) -> bool:
    """Whether the command names a test database, which is made to be dropped."""
    variables = command.variables
    settings = [f"{name}={variables[name]}".lower() for name in variables if _picks_database(name, words)]
    return any(re.search(_THROWAWAY, word) for word in (*words[1:], *settings))


def _picks_database(variable: str, words: list[str]) -> bool:
    """A framework picks its database by a variable such as RAILS_ENV. A database's own tools, and Prisma, do not."""
    if variable.endswith("ENV"):
        return {*DATABASE_CLIENTS, "dropdb", "mysqladmin"}.isdisjoint(map(program_name, words))
    return variable.endswith("URL") and is_secret_variable(variable)
