"""Finds the files of rules, skills, agents and commands, and reads each as an Item."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.spelling import some
from agnostic_ai.conversion.documents import read_document
from agnostic_ai.conversion.item import Item, file_name
from agnostic_ai.conversion.tool_limits import finer_limits, unaliased, unknown_tools
from agnostic_ai.formats.address import lookup
from agnostic_ai.formats.markdown.links import flattened
from agnostic_ai.importing.items import Remark, names
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.packages import in_package, package_folders
from agnostic_ai.model.outputs import FILE, Claim
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import SKILL_FILE, USER_ONLY, forms, is_readme, known_folders, place_of, suffix_of
from agnostic_ai.render.injections import braced


def find_items(job: Job, kind: str) -> Iterator[tuple[Target, Item]]:
    """Each item of the kind, with the target that it was found for. The root's items have the first right to a name."""
    finder = _Finder(job, kind)
    for target in job.readers:
        for item in _with_places(job, list(finder.at_root(target))):
            yield target, item
    for target in job.readers:
        for item in _with_places(job, list(finder.in_packages(target))):
            yield target, item


def _with_places(job: Job, items: list[Item]) -> Iterator[Item]:
    """A file that git ignores gets no place, because a clone would take it for a copy that it has."""
    ignored: frozenset[str] = frozenset()
    if job.keeps_places and not job.tree.is_global:
        git = job.tree.disk.git
        ignored = git.ignored({item.place for item in items} - git.tracked)
    for item in items:
        if not job.keeps_places or item.is_generated or item.place in ignored:
            yield item._replace(place="")
        else:
            yield item._replace(claims=tuple(claim._replace(is_kept=True) for claim in item.claims))


class _Finder:
    def __init__(self, job: Job, kind: str) -> None:
        self.job = job
        self.tree = job.tree
        self.kind = kind
        # These files, and folders of skills, have been read. A file in the folders of two kinds counts as the first.
        self.seen = {claim.path for claim in job.claims if claim.is_kept}
        self.seen_skills: set[tuple[str, str]] = set()  # Each of these skill files has been read for this target.
        self.first_home: dict[str, tuple[str, str]] = {}  # Each skill file has the package and name that came first.

    def at_root(self, target: Target) -> Iterator[Item]:
        if self.kind == "skills":
            for folder, owners in _skill_folders(self.job, target):
                yield from self.skills(target, folder, owners)
            return
        for form in forms(target, self.kind):
            for item in self.documents(form, self.folders(form)):
                name = item.name
                if form is not target:
                    # A chat mode's file name was its title, and an agent's name holds no spaces.
                    name = "-".join(name.split())
                yield item._replace(name=name, owners=(target,))

    def in_packages(self, target: Target) -> Iterator[Item]:
        for package, folder in package_folders(self.tree, target, self.kind):
            if self.kind == "skills":
                items = self.skills(target, folder, (target,), package)
            else:
                items = self.documents(target, [folder])
            yield from (in_package(item, package) for item in items)

    def folders(self, target: Target) -> list[str]:
        folders = self.tree.folders_for(target, place_of(target, self.kind), f"{self.kind}-dir")
        if folders or self.tree.is_global:
            return folders
        return [*filter(None, map(self.tree.real, known_folders(target, self.kind)))]

    def documents(self, target: Target, folders: list[str]) -> Iterator[Item]:
        tree = self.tree
        suffixes = [suffix_of(target, self.kind)]
        if self.kind == "agents" and suffixes[0].endswith(".md"):
            suffixes.append(".md")  # A harness that takes `x.agent.md` reads a plain `x.md` too.
        inner = self.places_inside(target, folders)
        files = [(name, path, folder) for folder in folders for name, path in tree.files(folder)]
        # `a-b` has the first right to its name, before `a/b` is flattened to it.
        for name, path, folder in sorted(files, key=lambda found: "/" in found[0]):
            suffix = next((suffix for suffix in suffixes if name.endswith(suffix)), None)
            if suffix is None or is_readme(name) or path in self.seen or not tree.is_open(path, FILE):
                continue
            if f"{path}/".startswith(inner) or _is_named_as_command(target, name, suffix):
                continue
            self.seen.add(path)
            if path.endswith(f"/{SKILL_FILE}") and not name.endswith(SKILL_FILE):
                continue  # The file is a link to a skill, which is imported as that.
            with self.job.findings.collecting():
                if item := self.document(target, path, name, name.removesuffix(suffix)):
                    yield self.placed(item, f"{folder}/{name}")

    def placed(self, item: Item, named: str) -> Item:
        """A project's place is where a link leads. The home's is the link, which another machine may lack."""
        if self.tree.is_global:
            return item._replace(place=named)
        return item._replace(place=item.claims[0].path)

    def places_inside(self, target: Target, folders: list[str]) -> tuple[str, ...]:
        """The target's other places below these folders are, or hold, files of another kind."""
        prefixes = tuple(f"{folder}/" for folder in folders)
        places = [self.tree.paths.named_path(target, at, option) for at, option in target.places()]
        places += known_folders(target, "skills")
        return tuple(f"{place}/" for place in places if place and place.startswith(prefixes))

    def document(self, target: Target, path: str, name: str, stem: str) -> Item | None:
        job, tree = self.job, self.tree
        text = tree.text(path)
        item = read_document(self.kind, target, file_name(stem), text, tree.label(path))
        if not item.body:
            tree.leave(path, "it has no text")
            return None
        if self.kind == "rules":
            item = item._replace(body=tree.imports_from_root(path, item.body))
        if "/" in stem and path.endswith(f"/{name}"):
            item = item._replace(body=flattened(item.body, path.removesuffix(f"/{name}"), posixpath.dirname(path)))
        if target.name in job.asked and not item.is_generated:
            job.report.notes += [Remark(item.origin, change) for change in _changes(job, target, item, stem, text)]
        return item._replace(claims=(Claim(path, FILE, (target.name,), not item.is_generated),))

    def skills(self, target: Target, folder: str, owners: tuple[Target, ...], package: str = "") -> Iterator[Item]:
        if folder in self.seen:
            return
        self.seen.add(folder)
        for home, files in skill_bundles(dict(self.tree.files(folder))).items():
            # A skill that is linked into several folders is read for each, since every harness keeps its way to it.
            found_for = {(files[SKILL_FILE], name) for name in names(owners)}
            if found_for <= self.seen_skills or not self.tree.is_open(files[SKILL_FILE], FILE):
                continue
            self.seen_skills |= found_for
            first_package, name = self.first_home.setdefault(files[SKILL_FILE], (package, posixpath.basename(home)))
            if first_package != package:
                continue
            with self.job.findings.collecting():
                item = self.skill(file_name(name), files, owners)
                # A harness that was asked for takes its skills along from a folder that it shares.
                if target.name in self.job.asked and not self.job.is_asked(owners):
                    item = item._replace(owners=(*owners, target))
                yield self.placed(item, f"{folder}/{home}/{SKILL_FILE}")

    def skill(self, name: str, files: dict[str, str], owners: tuple[Target, ...]) -> Item:
        path = files.pop(SKILL_FILE)
        item = read_document("skills", owners[0], name, self.tree.text(path), self.tree.label(path))
        assets = {asset: found for asset, real in files.items() if (found := self.tree.read(real))}
        claims = (Claim(real, FILE, names(owners), not item.is_generated) for real in (path, *files.values()))
        if not item.is_generated and any(self.is_hidden_from(owner, files) for owner in owners):
            item = item._replace(fields={**item.fields, USER_ONLY: True})
        return item._replace(assets=assets, owners=owners, claims=tuple(claims))

    def is_hidden_from(self, target: Target, files: dict[str, str]) -> bool:
        """Whether a file beside the skill tells the harness that only the user may start it."""
        if not target.first_request.skills.hiding_key:
            return False
        name, *address = target.first_request.skills.hiding_key
        with suppress(InputError):  # A file that does not parse tells the harness nothing either.
            return name in files and lookup(self.tree.data(files[name]), tuple(address)) is False
        return False


def _is_named_as_command(target: Target, name: str, found_by: str) -> bool:
    """`x.prompt.md` among the agents is a command, though their suffix `.md` fits it too."""
    suffix = suffix_of(target, "commands")
    return len(suffix) > len(found_by) and name.endswith(suffix)


def _changes(job: Job, target: Target, item: Item, stem: str, text: str) -> Iterator[str]:
    elsewhere = ""
    if job.keeps_places:
        elsewhere = " in the other harnesses"
    if item.kind == "commands":
        yield from _command_changes(target, item, stem, elsewhere)
        yield from _argument_changes(target, text)
    elif item.kind == "agents":
        yield from _agent_changes(target, item, stem, elsewhere)


def _command_changes(target: Target, item: Item, stem: str, elsewhere: str) -> Iterator[str]:
    if "/" in stem and item.name == stem.replace("/", "-"):  # One note then serves a whole folder of commands.
        yield f"`FOLDER/NAME` becomes /FOLDER-NAME{elsewhere}: the source's commands have no folders"
    elif "/" in stem:
        yield f"becomes /{item.name}{elsewhere}: the source's commands have no folders"
    if target.commands and target.commands.braces and (kept := braced(item.body)):
        yield f"{kept} works only where it is written with braces; the other harnesses get it as text"
    if item.native.get("tools"):
        yield "the other harnesses run it without its `tools` limit"


def _argument_changes(target: Target, text: str) -> Iterator[str]:
    own = target.commands and target.commands.arguments
    if own and own != "$ARGUMENTS" and "$ARGUMENTS" in text:
        yield f"its `$ARGUMENTS`, which {target.title} does not fill in, becomes `{own}`"


def _agent_changes(target: Target, item: Item, stem: str, elsewhere: str) -> Iterator[str]:
    if target.agents is None:
        return
    if "/" in stem and "name" not in item.native:
        yield f"becomes `{item.name}`{elsewhere}: the source's agents have no folders"
    if not item.native and not target.agents.body_key:
        yield "has no frontmatter, and becomes an agent all the same; delete its spec if it is none"
    if target.agents.limit and (tools := unknown_tools(target.agents.limit, unaliased(target.agents, item.native))):
        yield f"the other harnesses get it without {some(tools)}, which the source has no word for"
    if target.agents.limit and (tools := finer_limits(target.agents.limit, item.native)):
        yield f"its rules for {some(tools)} hold in {target.title} alone; the others get a tool whole or not at all"


def _skill_folders(job: Job, target: Target) -> Iterator[tuple[str, tuple[Target, ...]]]:
    """The target's own folder and each other that it reads, unless that is another harness's alone, with its owners."""
    if target.skills is None:
        return
    own = job.tree.place(target, target.skills.at, "skills-dir")
    read = [job.tree.place(target, at) for at in target.skills.reads]
    for folder in filter(None, [own, *read, *job.tree.folders_for(target, target.skills.at, "skills-dir")]):
        having = [other for other in registry.all_targets() if other.skills and folder == _own_skills(job, other)]
        owners = tuple(other for other in job.readers if other in having)
        if owners:
            yield folder, owners
        elif len(having) != 1 or not having[0].folder or f"{having[0].folder}/" not in folder:
            yield folder, (target,)


def borrowers(job: Job, skill: Item) -> Iterator[Target]:
    """The further harnesses that load this copy of the skill, since they find it before any other of its name."""
    for target in job.team:
        if target.skills is None or target in skill.owners:
            continue
        folders = filter(None, (job.tree.place(target, at) for at in target.skills.reads))
        copies = (job.tree.disk.follow(f"{folder}/{skill.name}/{SKILL_FILE}") for folder in folders)
        if next(filter(job.tree.read, copies), None) == skill.claims[0].path:
            yield target


def _own_skills(job: Job, target: Target) -> str | None:
    path = target.skills and job.tree.paths.named_path(target, target.skills.at, "skills-dir")
    return path and job.tree.disk.follow(path)


def skill_bundles(files: dict[str, str]) -> dict[str, dict[str, str]]:
    """Each outermost folder that has a `SKILL.md`, with its files. Hidden folders are the harness's own."""
    bundles: dict[str, dict[str, str]] = {}
    for name, path in files.items():
        parts = name.split("/")
        homes = ("/".join(parts[:end]) for end in range(1, len(parts)))
        home = next((home for home in homes if f"{home}/{SKILL_FILE}" in files), None)
        if home and not name.startswith("."):
            bundles.setdefault(home, {})[name.removeprefix(f"{home}/")] = path
    return bundles
