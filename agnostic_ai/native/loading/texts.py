"""The files that a harness loads whole: instructions, always-on rules, their imports, and the memory index."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from agnostic_ai.formats.markdown.imports import imports_in
from agnostic_ai.model.outputs import PERSONAL_CONTEXT
from agnostic_ai.model.spec import INSTRUCTIONS, Project
from agnostic_ai.model.target import At, Instructions, Key, Target
from agnostic_ai.native.files import NativeFiles, first_value
from agnostic_ai.native.instruction_names import names_in
from agnostic_ai.native.loading.items import START_HOOK, LoadedItem, item_at, size_of, with_heading
from agnostic_ai.native.loading.programs import runs_our_hooks
from agnostic_ai.native.loading.rules import rule_files

_CODE_OR_COMMENT = r"(?ms)(^ {0,3}(```|~~~).*?^ {0,3}\2)|^ {0,3}<!--.*?-->\s*"


def texts(target: Target, sites: Sequence[NativeFiles]) -> list[LoadedItem]:
    loaded: set[Path] = set()
    items: list[LoadedItem] = []
    for site in sites:
        found = list(_TextReader(target, site, loaded).items())
        items += _within_cap(found, target.instructions, instruction_cap(target, sites))
    return with_heading(items, target.first_request.heading)


def instruction_cap(target: Target, sites: Sequence[NativeFiles]) -> int | None:
    """The size at which the harness cuts its instructions, in its own unit."""
    if target.instructions is None:
        return None
    chosen = first_value(sites, target, target.instructions.cap_key)
    if isinstance(chosen, int):
        return chosen
    return target.instructions.cap


def _within_cap(items: list[LoadedItem], spec: Instructions | None, cap: int | None) -> Iterator[LoadedItem]:
    room = cap
    for item in items:
        if spec is None or room is None or item.kind != INSTRUCTIONS:
            yield item
        else:
            size = spec.size(item.text)
            cut = size_of(item.text) * max(size - room, 0) // max(size, 1)
            room = max(room - size, 0)
            yield item._replace(cost=max(item.cost - cut, 0))


class _TextReader:
    def __init__(self, target: Target, site: NativeFiles, loaded: set[Path]) -> None:
        """`loaded` collects the files of the whole session, since a harness loads each of them once."""
        self.target = target
        self.request = target.first_request
        self.site = site
        self.loaded = loaded

    def items(self) -> Iterator[LoadedItem]:
        spec = self.target.instructions
        if spec:
            yield from self.instructions(spec)
        for rule in rule_files(self.target, self.site):
            if rule.always_loads and not self.is_skipped(rule.path):
                yield self.item("rules", rule.path, self.request.rule_wrapper)._replace(name=rule.name)
                if spec and spec.imports:
                    yield from self.imports_of(rule.path)

    def instructions(self, spec: Instructions) -> Iterator[LoadedItem]:
        site, target = self.site, self.target
        own = self.own_files(spec)
        others = site.find_all(target, [*spec.also_reads, *map(At, self.chosen_names(spec))])
        unmanaged = site.find_all(target, self.request.more_places.get(INSTRUCTIONS, ()))
        standard = [*own, *others, *unmanaged]
        listed = self.listed_files(spec)
        files = [*others, *unmanaged, *listed]
        if not spec.listed:
            files = [*own, *files]
        importers = site.find_all(target, [At(name) for name in spec.imports_in])
        contents = set()
        for path in dict.fromkeys(files):
            text = site.text(path)
            # Files are compared with their imports in place, so equal texts that import different files both load.
            content = (text, *self.named_in(path))
            is_copy = spec.skips_copies and content in contents
            if is_copy or self.is_skipped(path) or not text.strip():
                continue
            contents.add(content)
            item = self.item(INSTRUCTIONS, path, self.request.file_wrapper)
            yield item._replace(is_referenced=path not in standard, is_unmanaged=path in unmanaged)
            if spec.imports or path in importers:
                yield from self.imports_of(path)

    def is_skipped(self, path: Path) -> bool:
        """Whether an import has loaded the file already, and the harness notices that."""
        return path in self.loaded and not self.request.repeats_imports

    def own_files(self, spec: Instructions) -> list[Path]:
        site, target = self.site, self.target
        replacements = [path for path in site.find_all(target, spec.replaced_by) if not site.is_folder(path)]
        if replacements:
            return replacements[:1]
        own = site.find_all(target, [spec.at, *map(At, spec.alternatives)])
        moved = site.find(target, spec.at, "file")
        if moved:
            own.insert(0, moved)
        if own or site.find_all(target, self.request.more_places.get(INSTRUCTIONS, ())):
            return own
        return site.find_all(target, spec.fallbacks)[:1]

    def chosen_names(self, spec: Instructions) -> list[str]:
        if spec.names_key is None:
            return []
        return names_in(self.site.data(self.site.find(self.target, spec.names_key.at)), spec.names_key)

    def listed_files(self, spec: Instructions) -> list[Path]:
        listing = self.site.value(self.target, spec.listing)
        if not isinstance(listing, list):
            listing = [listing]
        patterns = [pattern for pattern in listing if isinstance(pattern, str)]
        return [path for pattern in patterns for path in self.site.matching(pattern)]

    def imports_of(self, importer: Path) -> Iterator[LoadedItem]:
        seen = self.loaded
        if self.request.repeats_imports:
            seen = {importer}
        files = [importer]
        for _ in range(self.request.import_hops):
            found = [path for file in files for path in self.named_in(file)]
            files = [path for path in dict.fromkeys(found) if path not in seen]
            seen.update(files)
            for path in files:
                item = self.item(INSTRUCTIONS, path, self.request.import_wrapper)
                yield item._replace(is_referenced=True, importer=importer)

    def named_in(self, file: Path) -> Iterator[Path]:
        parses_markdown = bool(self.target.instructions and self.target.instructions.imports)
        for found in imports_in(self.site.text(file)):
            if found.is_bold and not parses_markdown:
                continue
            name = found.path
            if name.startswith("~/"):
                path = self.site.resolve(Path.home() / name[2:])
            else:
                path = self.site.resolve(file.parent / name)
            if path and self.site.text(path).strip():
                yield path

    def item(self, kind: str, path: Path, wrapper: int) -> LoadedItem:
        self.loaded.add(path)
        text = self.site.text(path)
        body = text
        if path.suffix.startswith(".md"):
            _, body = self.site.document(path)
        sent = text if self.request.keeps_frontmatter else body
        if self.request.drops_comments:
            sent = re.sub(_CODE_OR_COMMENT, r"\1", sent)
        cost = size_of(sent) + wrapper
        if self.request.names_files:
            cost += size_of(str(path))
        return item_at(self.site, kind, path)._replace(text=body, cost=cost)


def memory_texts(target: Target, project: Project, site: NativeFiles, items: list[LoadedItem]) -> list[LoadedItem]:
    """The files that our start hooks print, and the index of the harness's own memory where sync has moved it."""
    loaded = {item.path for item in items}
    found = []
    index = _own_memory_index(target, site)
    if index and target.memory and index not in loaded:
        most_lines, most_bytes = target.memory.cap
        text = "\n".join(site.text(index).split("\n")[:most_lines])[:most_bytes]
        cost = size_of(text) + target.first_request.file_wrapper
        found.append(item_at(site, "memory", index)._replace(text=text, cost=cost))
        loaded.add(index)
    hooks = target.hooks
    if not hooks or not hooks.gives_start_text or not runs_our_hooks(site, items):
        return found
    specs = [spec for spec in project.of_kind("hooks") if spec.reaches(target.name)]
    files = [file for spec in specs for file in spec.fields.get("loads", ())]
    for path in dict.fromkeys(map(site.resolve, [*files, PERSONAL_CONTEXT.format(target.name)])):
        text = site.text(path)[: hooks.wire.cap]
        if path and path not in loaded and text.strip():
            cost = size_of(text) + target.first_request.hook_wrapper
            found.append(item_at(site, START_HOOK, path)._replace(text=text, cost=cost))
    return found


def _own_memory_index(target: Target, site: NativeFiles) -> Path | None:
    if target.memory is None:
        return None
    for at in target.memory.settings:
        folder = site.value(target, Key(at, (target.memory.folder_key,)))
        if isinstance(folder, str):
            return site.resolve(f"{folder}/MEMORY.md")
    return None
