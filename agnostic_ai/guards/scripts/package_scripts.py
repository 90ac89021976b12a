"""The scripts in `package.json` that npm, pnpm, yarn, bun or turbo would run."""

from __future__ import annotations

from collections.abc import Iterator

from agnostic_ai.guards.command import Command, is_known
from agnostic_ai.guards.scripts.package import Package, packages_above
from agnostic_ai.guards.scripts.package_calls import PackageCall, package_calls
from agnostic_ai.guards.scripts.script import Script


def package_scripts(command: Command) -> list[Script]:
    """A monorepo repeats a text such as `tsc` in dozens of packages, so each text is given for the first alone."""
    by_text: dict[str, Script] = {}
    for call in package_calls(command):
        if call.script and is_known(call.folder):
            for package in _packages(call):
                for script in _scripts_of(package, call):
                    by_text.setdefault(script.text, script)
    return list(by_text.values())


def _packages(call: PackageCall) -> list[Package]:
    if call.filters or call.takes_root or call.takes_all_at_root:
        from agnostic_ai.guards.scripts.monorepos import picked_packages

        return picked_packages(call)
    return packages_above(call.folder)[:1]


def _scripts_of(package: Package, call: PackageCall) -> Iterator[Script]:
    """The script that the call names, between the ones that run before and after it."""
    texts, name = package.scripts, call.script
    if name not in texts:
        return
    shell = Command(["sh"], package.folder)
    for step in (f"pre{name}", name, f"post{name}"):
        if step == name and call.arguments:
            yield Script(package.file, f'{texts[step].rstrip()} "$@"', shell, call.arguments, step)
        elif step in texts:
            yield Script(package.file, texts[step], shell, name=step)
