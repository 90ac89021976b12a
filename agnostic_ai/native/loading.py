"""What a harness loads when it starts at the project root, worked out from its declaration and the files on disk."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.model.outputs import PERSONAL_CONTEXT
from agnostic_ai.model.spec import INSTRUCTIONS, Project
from agnostic_ai.model.target import At, Key, Rules, Target
from agnostic_ai.model.values import Rule
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.hook_layout import handlers_in

BYTES_A_TOKEN = 4
TEXT_KINDS = (INSTRUCTIONS, "rules")
_PATTERN_FIELDS = ("paths", "globs", "applyTo")


class LoadedItem(NamedTuple):
    kind: str
    name: str
    path: Path
    label: str
    is_home: bool
    text: str = ""  # what it adds to every session; nothing for an item that loads on demand
    description: str = ""
    is_referenced: bool = False  # a document that an instruction file or a setting pulls in

    @property
    def size(self) -> int:
        return len(self.text.encode(errors="replace"))

    @property
    def tokens(self) -> int:
        return -(-self.size // BYTES_A_TOKEN)


class Load(NamedTuple):
    target: Target
    items: list[LoadedItem]

    @property
    def tokens(self) -> int:
        return sum(item.tokens for item in self.items)

    def of_kind(self, *kinds: str) -> list[LoadedItem]:
        return [item for item in self.items if item.kind in kinds]


def load_of(target: Target, project: Project, sites: Sequence[NativeFiles]) -> Load:
    """`sites` are the project and then the home, or the home alone."""
    items = [item for site in sites for item in _Reader(site, target).items()]
    items += _Reader(sites[0], target).injected(project, {item.path for item in items})
    unique: dict[tuple[str, str, Path], LoadedItem] = {}
    for item in items:
        unique.setdefault((item.kind, item.name, item.path), item)
    return Load(target, list(unique.values()))


class _Reader:
    def __init__(self, site: NativeFiles, target: Target) -> None:
        self.site = site
        self.target = target

    def items(self) -> Iterator[LoadedItem]:
        for path, is_referenced in self.instruction_files().items():
            yield self.item(INSTRUCTIONS, "", path, self.site.text(path))._replace(is_referenced=is_referenced)
        for part in (self.rules, self.skills, self.agents, self.commands, self.hooks, self.servers):
            yield from part()

    def item(self, kind: str, name: str, path: Path, text: str = "", description: str = "") -> LoadedItem:
        workspace = self.site.workspace
        label = workspace.label(path)
        return LoadedItem(kind, name or label, path, label, workspace.is_global, text, description)

    def instruction_files(self) -> dict[Path, bool]:
        """Each file, and whether it loads only because something refers to it."""
        site, target, spec = self.site, self.target, self.target.instructions
        if spec is None:
            return {}
        others = () if site.workspace.is_global else map(At, spec.alternatives)
        own = [*filter(None, [site.find(target, spec.at, "file")]), *site.find_all(target, [spec.at, *others])]
        own = site.find_all(target, spec.replaced_by)[:1] or own or site.find_all(target, spec.fallbacks)[:1]
        files = [*([] if spec.listed else own), *site.find_all(target, spec.also_reads)]
        standard = {*own, *files}
        listing, root = site.value(target, spec.listing), site.workspace.root
        for pattern in listing if isinstance(listing, list) else [listing]:
            if (
                isinstance(pattern, str)
                and "\0" not in pattern
                and site.resolve(re.split(r"[^/]*[*?\[]", pattern)[0] or ".")
            ):
                files += filter(None, map(site.resolve, sorted(glob.glob(pattern, root_dir=root, recursive=True))))
        for file in files if spec.imports else ():  # grows as it goes
            imported = (site.resolve(_imported(file, name)) for name in _imports(site.text(file)))
            files += [path for path in imported if path and path not in files]
        return {path: path not in standard for path in files if site.text(path).strip()}

    def rules(self) -> Iterator[LoadedItem]:
        site, rules = self.site, self.target.rules
        if rules is None:
            return
        folders: list[tuple[Path | None, str, Mapping[str, Any]]] = [
            (site.find(self.target, rules.at, "rules-dir"), rules.suffix, {}),
            *((site.find(self.target, At(folder)), ".md", fields) for folder, fields in rules.hidden_by.items()),
        ]
        for folder, suffix, hiding in folders:
            for path in site.beneath(folder, suffix):
                fields, body = site.document(path)
                if not hiding or any(fields.get(key) != value for key, value in hiding.items()):
                    text = body if _always_applies(rules, fields) else ""
                    yield self.item("rules", path.name.removesuffix(suffix), path, text)

    def skills(self) -> Iterator[LoadedItem]:
        site, skills, seen = self.site, self.target.skills, set()
        if skills is None:
            return
        folders = [*site.find_all(self.target, skills.reads), site.find(self.target, skills.at, "skills-dir")]
        for folder in dict.fromkeys(folder for folder in folders if folder and folder.is_dir()):
            for path in filter(None, (site.resolve(child / "SKILL.md") for child in sorted(folder.iterdir()))):
                fields, _ = site.document(path)
                item = self.listed("skills", path.parent.name, path, fields)
                is_hidden = "disable-model-invocation" in skills.takes and fields.get("disable-model-invocation")
                if item.name not in seen or not skills.lists_once:
                    yield item._replace(text="") if is_hidden else item
                seen.add(item.name)

    def agents(self) -> Iterator[LoadedItem]:
        if agents := self.target.agents:
            for name, path in self.by_name(agents.at, "agents-dir", agents.suffix, agents.also_reads).items():
                yield self.listed("agents", name, path, self.site.document(path)[0])

    def commands(self) -> Iterator[LoadedItem]:
        if commands := self.target.commands:
            for name, path in self.by_name(commands.at, "commands-dir", commands.suffix, commands.also_reads).items():
                yield self.item("commands", name, path)

    def by_name(self, at: At, option: str, suffix: str, others: Sequence[At]) -> dict[str, Path]:
        own = self.site.beneath(self.site.find(self.target, at, option), suffix)
        borrowed = (path for at in others for path in self.site.beneath(self.site.find(self.target, at), ".md"))
        return {path.stem: path for path in borrowed} | {path.name.removesuffix(suffix): path for path in own}

    def listed(self, kind: str, name: str, path: Path, fields: Mapping[str, Any]) -> LoadedItem:
        """The model sees its name and description at the start, and the rest when it is used."""
        name, description = str(fields.get("name") or name), str(fields.get("description") or "")
        return self.item(kind, name, path, f"{name}: {description}", description)

    def hooks(self) -> Iterator[LoadedItem]:
        site, hooks = self.site, self.target.hooks
        if hooks is None:
            return
        own = site.paths.named_path(self.target, hooks.at, "hooks-file")
        places = [(site.resolve(name), hooks) for name in (own, self.target.personal_twins.get(own or ""))]
        if hooks.fallback and not places[0][0]:
            places = [(site.find(self.target, hooks.fallback.at), hooks._replace(address=hooks.fallback.address))]
        for path, dialect in places:
            if path and path.suffix in (".js", ".ts"):
                yield self.item("hooks", path.name, path)
            elif path:
                for handler in handlers_in(site.data(path), dialect):
                    yield self.item("hooks", handler.slot, path, description=handler.command)

    def servers(self) -> Iterator[LoadedItem]:
        site, mcp, seen = self.site, self.target.mcp, set()
        if mcp is None:
            return
        first = (mcp.hidden_by, "") if mcp.hidden_by and site.find(self.target, mcp.hidden_by) else (mcp.at, "mcp-file")
        for at, option in (first, *((at, "") for at in mcp.also_reads)):
            path, servers = site.find(self.target, at, option), site.value(self.target, Key(at, mcp.address), option)
            if isinstance(servers, list):
                servers = {str(one.get(mcp.name_key or "name")): one for one in servers if isinstance(one, dict)}
            for name, entry in servers.items() if isinstance(servers, dict) else ():
                is_off = isinstance(entry, dict) and (entry.get("enabled") is False or entry.get("disabled") is True)
                if path and name not in seen and not is_off:
                    yield self.item("mcps", name, path)
                seen.add(name)

    def injected(self, project: Project, loaded: set[Path]) -> Iterator[LoadedItem]:
        """The files that our start hooks print."""
        hooks, name = self.target.hooks, self.target.name
        if hooks and hooks.wire.known and "session-start" in hooks.events:
            files = [f for spec in project.of_kind("hooks") if spec.reaches(name) for f in spec.fields.get("loads", ())]
            for path in map(self.site.resolve, [*files, PERSONAL_CONTEXT.format(name)]):
                if path and path not in loaded and self.site.text(path).strip():
                    yield self.item("start hook", "", path, self.site.text(path)[: hooks.wire.cap])


def _imports(text: str) -> Iterator[str]:
    lines = text.split("\n") if "@" in text else []
    for line, is_prose in zip(lines, outside_code(lines), strict=True):
        yield from re.findall(r"(?<!\S)@(~?[\w./-]*\w)", line) if is_prose else ()


def _imported(importer: Path, name: str) -> Path:
    return Path.home() / name[2:] if name.startswith("~/") else importer.parent / name


def _always_applies(rules: Rules, fields: Mapping[str, Any]) -> bool:
    """Read the declaration backwards: which fields would tell an always-on rule from a scoped one?"""
    always, scoped = rules.frontmatter(Rule("")), rules.frontmatter(Rule("", ("src/**",)))
    telling = [key for key in {*always, *scoped} if always.get(key) != scoped.get(key)]
    if stated := [key for key in telling if always.get(key) and key in fields]:
        return all(fields[key] == always[key] for key in stated)
    return not any(fields.get(key) for key in (*telling, *_PATTERN_FIELDS))
