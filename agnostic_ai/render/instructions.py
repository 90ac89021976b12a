"""Writes instructions and rules to the places that placement picked."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence

from agnostic_ai.formats.address import member
from agnostic_ai.formats.frontmatter import markdown
from agnostic_ai.render import instruction_notes
from agnostic_ai.render.body import body_for
from agnostic_ai.render.context import Context
from agnostic_ai.render.entry_text import Part, compose, joined, rules_folder
from agnostic_ai.render.fields import with_native
from agnostic_ai.render.outputs import CONFLICT, WARNING
from agnostic_ai.render.placement import Seat, imported_by_hand, place
from agnostic_ai.render.rules import RULE_FIELDS, read_rule, section
from agnostic_ai.render.target import Target
from agnostic_ai.source.includes import import_lines
from agnostic_ai.source.model import BUILTIN, INSTRUCTIONS, Spec
from agnostic_ai.workspace import SOURCE

PERSONAL_CONTEXT = SOURCE + "/local/state/context/{}.md"


def loads_by_itself(ctx: Context, target: Target) -> bool:
    """Whether the target can be told to load a project file, with no hook."""
    spec = target.instructions
    if spec and spec.listing and ctx.path(target, spec.listing.at):
        return True
    return bool(spec and spec.imports and not spec.imports_shared and not ctx.is_global)


def render_instructions(ctx: Context) -> None:
    _Writer(ctx).write()


class _Writer:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.seats = place(ctx, self.reads_same)
        self.texts: dict[str, list[str]] = {}  # by path
        self.readers: dict[str, list[Target]] = {}
        self.sources: dict[str, list[str]] = {}
        self.parts: dict[str, list[Part]] = {}
        self.delivered: set[tuple[str, str, str]] = set()  # target, kind, name

    def reads_same(self, target: Target, group: list[Target]) -> bool:
        return compose(self.ctx, [target], False, False) == compose(self.ctx, group, False, False)

    def write(self) -> None:
        ctx = self.ctx
        for holder in dict.fromkeys(seat.holder for seat in self.seats):
            self.write_group(holder, [seat for seat in self.seats if seat.holder == holder])
        holders = {path: "\n\n".join(texts) for path, texts in self.texts.items()}
        for seat in self.seats:
            self.load_live_files(seat)
            self.bridge(seat)
            if seat.spec.listed and seat.own in holders:
                self.list_file(seat.target, seat.own, ctx.manifest.file)
        for seat in self.seats:
            self.keep_from_fallback(seat)
        for seat in self.seats:
            self.carry_hidden(seat)
            self.carry_hidden_below(seat)
        for path, texts in self.texts.items():
            readers = self.readers[path]
            ctx.block(readers, path, ctx.header(readers) + "\n\n".join(texts), INSTRUCTIONS, self.sources[path])
        for target in ctx.targets:
            self.write_rest(target)
        for seat in self.seats:
            instruction_notes.check_seat(ctx, seat, holders)
            if ctx.is_global and seat.spec.injected and seat.own in holders:
                self.start_hook(seat.target, ["--file", seat.own])

    def put(self, path: str, text: str, readers: Sequence[Target], sources: Sequence[str], first: bool = False) -> None:
        texts = self.texts.setdefault(path, [])
        if text not in texts:
            texts.insert(0 if first else len(texts), text)
        self.readers[path] = list({target.name: target for target in (*self.readers.get(path, ()), *readers)}.values())
        self.sources[path] = list(dict.fromkeys((*self.sources.get(path, ()), *sources)))

    def write_group(self, holder: str, seats: list[Seat]) -> None:
        ctx, readers = self.ctx, [seat.target for seat in seats]
        parts = compose(ctx, readers, holder not in ctx.survey.committed, True)
        deciders = [seat for seat in seats if seat.target in ctx.deciders(readers)]
        name = self.nested_name(next((seat for seat in deciders if seat.own == holder), None))
        pointers = ""
        if any(seat.spec.nested == "start" and not seat.target.rules for seat in deciders):
            lines = (f"- Before working in `{folder}/`, read `{folder}/{name}`." for folder in sorted(parts) if folder)
            pointers = "\n".join(lines)
        for folder, inside in sorted(parts.items()):
            path = ctx.real(f"{folder}/{name}") if folder else holder
            if text := _rebased(joined(inside, "" if folder else pointers), "" if folder or ctx.is_global else path):
                reached = [seat.target for seat in seats if not folder or self.reach_nested(seat, folder, name)]
                self.put(path, text, reached, [part.spec.file for part in inside])
                self.parts[path] = inside
                self.record(inside, reached, path, folder)

    def nested_name(self, seat: Seat | None) -> str:
        if seat is None or seat.holder == self.ctx.real("AGENTS.md"):
            return "AGENTS.md"
        return posixpath.basename(seat.spec.at.project or "")

    def reach_nested(self, seat: Seat, folder: str, name: str) -> bool:
        """Whether the target loads this subfolder's file, by itself or through an import beside it."""
        if seat.spec.imports_shared and (own := posixpath.basename(seat.spec.at.project or "")) != name:
            if self.ctx.real(f"{folder}/{own}") != self.ctx.real(f"{folder}/{name}"):
                self.put(f"{folder}/{own}", f"@{name}", [seat.target], [])
            return True
        names = {seat.spec.at.project, *(at.project for at in seat.spec.also_reads)}
        return name in names and (seat.spec.nested == "lazy" or not seat.target.rules)

    def record(self, parts: list[Part], reached: list[Target], path: str, folder: str) -> None:
        for part in parts:
            for target in reached:
                if part.is_pointer and part.rule and rules_folder(self.ctx, target, part.rule):
                    continue
                self.delivered.add((target.name, part.spec.kind, part.spec.name))
                instruction_notes.check_part(self.ctx, target, part, path, folder)

    def load_live_files(self, seat: Seat) -> None:
        """Name the files that start hooks would print, where the target can load them by itself."""
        ctx, target = self.ctx, seat.target
        if not loads_by_itself(ctx, target):
            return
        for spec in ctx.specs("hooks", target):
            for file in spec.fields.get("loads", ()):
                if not self.list_file(target, file, spec.file):
                    self.import_file(seat, file, spec.file)

    def list_file(self, target: Target, file: str, source: str) -> bool:
        listing = target.instructions.listing if target.instructions else None
        path = listing and self.ctx.path(target, listing.at)
        if listing and path:
            self.ctx.entry(target, path, (*listing.address, member(file)), file, INSTRUCTIONS, source)
        return bool(path)

    def import_file(self, seat: Seat, file: str, source: str) -> None:
        """An `@` line goes only into a file that no other harness loads."""
        peers = [other for other in self.seats if other.target in self.ctx.peers(seat.target)]
        options = [seat.own, *map(self.ctx.real, seat.spec.alternatives)]
        path = next((path for path in options if not any(path in other.loads for other in peers)), None)
        if path is None:
            self.ctx.note(seat.target, None, f"{file} is not imported, since other harnesses load {seat.own} too")
        elif file not in imported_by_hand(self.ctx, path):
            self.put(path, _import_line(path, file), [seat.target], [source])

    def bridge(self, seat: Seat) -> None:
        """Import the shared file, unless the user's own text or a link does."""
        if seat.own == seat.holder or seat.holder not in self.texts:
            return
        if seat.holder not in seat.loads or seat.holder == seat.hidden:
            self.put(seat.own, _import_line(seat.own, seat.holder), [seat.target], [], first=True)

    def hider(self, seat: Seat) -> str | None:
        """The new file that ends the target's use of its fallbacks, if there is one."""
        if seat.native & self.ctx.survey.hand_written.keys():
            return None
        return next((path for path in (seat.own, *sorted(seat.native)) if path in self.texts), None)

    def keep_from_fallback(self, seat: Seat) -> None:
        """With no file of its own, it would load another harness's beside its rule files."""
        ctx, target = self.ctx, seat.target
        if not target.rules or self.hider(seat) or seat.native & ctx.survey.hand_written.keys():
            return
        fallbacks = set(ctx.paths(target, seat.spec.fallbacks)) - seat.native
        if any(posixpath.basename(path) in fallbacks for path in self.texts):
            folder = ctx.named_path(target, target.rules.at, "rules-dir")
            self.put(seat.own, f"This project's rules load from `{folder}/`.", [target], [])

    def carry_hidden_below(self, seat: Seat) -> None:
        """A file at the root hides the fallbacks in every subfolder as well."""
        ctx, written = self.ctx, self.ctx.survey.hand_written
        if not seat.spec.imports or not self.hider(seat) or ctx.is_global:
            return
        names = {at.project for at in seat.spec.fallbacks}
        for path in written:
            folder, name = posixpath.split(path)
            if not folder or name not in names or ctx.real(f"{folder}/{seat.spec.at.project}") in written:
                continue
            bridge = f"{folder}/{seat.own if seat.own in seat.spec.alternatives else seat.spec.at.project}"
            self.put(bridge, _import_line(bridge, path), [seat.target], [])
            self.record(self.parts.get(path, []), [seat.target], path, folder)

    def carry_hidden(self, seat: Seat) -> None:
        """Keep loading the user's file that a new file of ours hides."""
        hider = self.hider(seat)
        if seat.hidden is None or hider is None:
            return
        if seat.spec.imports:
            self.put(hider, _import_line(hider, seat.hidden), [seat.target], [], first=True)
        elif not self.list_file(seat.target, seat.hidden, self.ctx.manifest.file):
            message = f"a new {hider} would hide your {seat.hidden} from it; `agnostic-ai import` moves that text over"
            self.ctx.note(seat.target, None, message, level=CONFLICT)

    def write_rest(self, target: Target) -> None:
        """What no instruction file carries goes to the target's rules folder, or else reaches it privately."""
        ctx, personal = self.ctx, []
        for spec in ctx.specs(INSTRUCTIONS, target) + ctx.specs("rules", target):
            if (target.name, spec.kind, spec.name) in self.delivered or not (body := body_for(ctx, spec, [target])):
                continue
            rule = read_rule(spec, target.name)
            if folder := rules_folder(ctx, target, rule):
                self.write_rule(target, spec, folder, body)
            elif spec.is_personal and not ctx.is_global:
                personal.append(Part(spec, body if spec.kind == INSTRUCTIONS else section(spec.name, rule, body, True)))
            else:
                ctx.unsupported(target, spec)
        if personal:
            self.write_personal(target, personal)

    def write_rule(self, target: Target, spec: Spec, folder: str, body: str) -> None:
        assert target.rules
        ctx, rule = self.ctx, read_rule(spec, target.name)
        fields = target.rules.frontmatter(rule)
        if rule.on_request and fields == target.rules.frontmatter(rule._replace(on_request=False)):
            ctx.note(target, spec, "always loaded: it has no rules on request", "alwaysApply")
        for peer in ctx.peers(target):
            fields |= peer.rules.hidden_by.get(folder, {}) if peer.rules else {}
        unknown = {key: value for key, value in spec.shared_fields().items() if key not in RULE_FIELDS}
        own = {key: value for key, value in with_native(unknown, spec, target).items() if key not in RULE_FIELDS}
        fields = {key: value for key, value in (fields | own).items() if value is not None}
        if target.rules.cap and (size := len(body.encode())) > target.rules.cap:
            ctx.note(target, spec, f"{size:,} bytes, and it cuts a rule at {target.rules.cap:,}", "size", WARNING)
        path = f"{folder}/{spec.name}{target.rules.suffix}"
        ctx.file([target], path, markdown(fields, ctx.header([target]) + body), INSTRUCTIONS, [spec.file])

    def write_personal(self, target: Target, parts: list[Part]) -> None:
        path, sources = PERSONAL_CONTEXT.format(target.name), [part.spec.file for part in parts]
        if not self.list_file(target, path, sources[0]):
            hooks = target.hooks
            if not (hooks and hooks.at.project and hooks.wire.known and "session-start" in hooks.events):
                for part in parts:
                    self.ctx.unsupported(target, part.spec, "its instruction file is shared with the team")
                return
            if "memory" not in self.ctx.manifest.builtins:  # that builtin's start hook prints the file as well
                self.start_hook(target, [], sources[0])
        self.ctx.file([target], path, "\n\n".join(part.text for part in parts) + "\n", INSTRUCTIONS, sources)

    def start_hook(self, target: Target, arguments: list[str], source: str = "") -> None:
        import shlex

        command = shlex.join(["agnostic-ai", "hook", "context", *arguments])
        fields = {"on": "session-start", "command": [command], "target": [target.name]}
        self.ctx.added_hooks.append(Spec("hooks", "context", source or self.ctx.manifest.file, BUILTIN, fields))


def _rebased(text: str, path: str) -> str:
    """The source's imports start at the project root, and a harness's at the file that holds them."""
    if "/" not in path:
        return text
    lines = text.split("\n")
    for index, file in import_lines(text):
        lines[index] = _import_line(path, file) if file[0] not in "~/" else lines[index]
    return "\n".join(lines)


def _import_line(importer: str, file: str) -> str:
    return "@" + posixpath.relpath(f"/{file}", f"/{posixpath.dirname(importer)}")
