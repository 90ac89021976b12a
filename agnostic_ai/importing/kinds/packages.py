"""Rules and skills in a package of a monorepo, such as `apps/web/.cursor/rules`."""

from __future__ import annotations

from collections.abc import Iterator

from agnostic_ai.conversion.item import Item, slug
from agnostic_ai.importing.drafts import Draft, Drafts
from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.kinds import prompt_part
from agnostic_ai.model.target import Rules, Skills, Target
from agnostic_ai.native.rule_files import GLOB_KEYS, as_list
from agnostic_ai.source.checks import scope_of


def package_folders(tree: Tree, target: Target, kind: str) -> Iterator[tuple[str, str]]:
    """Each package in which the target finds this kind, with the real path of its folder there."""
    part = prompt_part(target, kind)
    if not isinstance(part, Rules | Skills) or not part.scoped:
        return
    declared = [part.at]
    if isinstance(part, Skills):
        declared += part.reads
    places = [at.project for at in declared if at.project]
    found = []
    for package, hidden in tree.hidden_folders.items():
        for place in dict.fromkeys(places):
            if place.partition("/")[0] in hidden and (folder := tree.real(f"{package}/{place}")):
                found.append((package, folder))
    # A folder that git ignores holds a build or somebody's scratch copy, and is no package.
    ignored = tree.disk.git.ignored({package for package, _ in found})
    yield from ((package, folder) for package, folder in found if package not in ignored)


def in_package(item: Item, package: str) -> Item:
    """The item with its conditions stated from the project root."""
    fields = dict(item.fields)
    if fields.get("globs") and item.kind == "rules":
        fields["globs"] = [_from_root(package, glob) for glob in fields["globs"]]
    elif fields.get("alwaysApply") is not False:
        fields["scope"] = package
    return item._replace(fields=fields, package=package)


def _from_root(package: str, glob: str) -> str:
    if glob.startswith("!"):
        return "!" + _from_root(package, glob[1:])
    if glob.startswith(f"{package}/"):
        return glob
    if "/" not in glob:  # A bare name matches at any depth.
        return f"{package}/**/{glob}"
    return f"{package}/{glob.removeprefix('./').lstrip('/')}"


def keep_own_globs(item: Item, draft: Draft) -> None:
    """Sync takes the package off each pattern again, so a pattern that would not come back as written is recorded."""
    if item.kind != "rules" or not item.package or not item.place or not item.fields.get("globs"):
        return
    written = [f"{item.package}/{glob}" for key in GLOB_KEYS for glob in as_list(item.native.get(key))]
    if written != item.fields["globs"]:
        draft.set_native(item.owners[0].name, {"globs": written})


def with_free_name(drafts: Drafts, item: Item) -> Item:
    """Namesakes in two packages are two items, so the later one is named after its package."""
    qualified = item._replace(name=f"{slug(item.package) or 'root'}-{item.name}")
    if item.kind == "rules" and item.package:
        return qualified
    if item.kind != "skills" or (item.is_generated and not item.package):
        return item
    namesake = drafts.find(item.kind, item.name)
    if namesake is None or _package_of(namesake) == item.package:
        return item
    return qualified


def _package_of(draft: Draft) -> str:
    spec = draft.spec()
    return scope_of(spec, spec.fields)
