"""Instruction files: the root ones become `AGNOSTIC_AI.md`, and those in subfolders scoped rules."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.conversion.documents import without_headers
from agnostic_ai.conversion.item import Item, file_name, slug
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.blocks import MARKDOWN
from agnostic_ai.formats.markdown.imports import Import, import_lines, with_imports, without_import_lines
from agnostic_ai.formats.markdown.prose import sub_outside_examples
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits import merging, prose
from agnostic_ai.importing.edits.sections import split_sections
from agnostic_ai.importing.items import Remark, names
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.bundled import leave_if_template
from agnostic_ai.importing.kinds.instruction_files import (
    EntryFile,
    Role,
    beyond_signpost,
    find_entry_files,
    imported_files,
    importers,
    own_files,
    role_of,
    users_text,
)
from agnostic_ai.importing.kinds.reviews import without_review
from agnostic_ai.importing.tidy import needs_its_folder
from agnostic_ai.model.outputs import BLOCK, FILE, Claim
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import SHARED_FILE, Target
from agnostic_ai.native.generated_text import is_quiet_bridge, pointed_file, pointed_globs, quiet_bridge
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.sync.planning.verdicts import FINE, STALE


def import_instructions(job: Job) -> None:
    files = find_entry_files(job)
    for file in files.values():
        with job.findings.collecting():
            if not job.tree.has_untaken_edit(file.path, BLOCK):
                _FileImport(job, file, files).take()


class _FileImport:
    def __init__(self, job: Job, file: EntryFile, files: Mapping[str, EntryFile]) -> None:
        self.job = job
        self.tree = job.tree
        self.file = file
        self.files = files
        self.label = job.tree.label(file.path)
        self.written = users_text(job, file.path)
        self.block = self.generated_text()
        # An older file goes whole unless git has it, since a folder may need its name.
        self.is_leaving = file.is_legacy and self.block is None and not job.keeps_file(file.path)
        slot = FILE if self.is_leaving else BLOCK
        claim = Claim(file.path, slot, names(file.owners), bool(self.written))
        self.item = Item(INSTRUCTIONS, "", self.label, {}, owners=file.owners, claims=(claim,))

    def generated_text(self) -> str | None:
        whole = self.tree.text(self.file.path)
        block = MARKDOWN.content(whole, self.label)
        if block is None and not self.written and self.tree.is_source_empty:
            # The Go program wrote the whole file.
            return sub_outside_examples(r"(?m)^<!-- agnostic-ai:.*-->\n?", lambda found: "", whole)
        return block

    def take(self) -> None:
        job, file = self.job, self.file
        if job.converted.is_output(self.written) and self.block is None:
            self.take_converted()
            return
        if leave_if_template(self.tree, file.path, file.owners, self.written):
            return
        text = self.without_bridges(self.written)
        if self.written and not job.is_asked(file.owners) and not _is_replaced(job, text, file.folder):
            job.pass_over(self.item)
            return
        role = self.role()
        if role is Role.BRIDGE:
            return
        if self.block and self.tree.is_open(file.path, BLOCK):
            self.take_block(self.without_bridges(without_headers(self.block)))
        if self.written:
            self.take_written(role, text)

    def take_converted(self) -> None:
        """Take another tool's output. Only what was added to it by hand is new to the source."""
        added = self.without_bridges(self.job.converted.additions(self.written))
        if not added:
            self.job.converted.add_outputs(self.item.claims)
        self.take_text(added)

    def role(self) -> Role:
        if not self.written or self.is_leaving:
            return Role.TEXT
        role = role_of(self.job, self.file, self.files)
        if role in (Role.BRIDGE, Role.SUPPLEMENT) and self.quiet_the_bridge():
            return Role.SUPPLEMENT
        return role

    def take_written(self, role: Role, text: str) -> None:
        """`text` is the user's text without its imports of other instruction files."""
        job, file = self.job, self.file
        if draft := self.rule_of_its_own():
            self.add_to(draft, self.as_written(), may_fence=False)
        elif role in (Role.SUPPLEMENT, Role.SECOND) and not self.is_in_sync():
            self.take_as_rule(role)
        elif role is Role.SIGNPOST:
            self.note("it points to another file, so it now gets that file's text")
            self.take_text(beyond_signpost(text, self.files))
        else:
            text = self.without_rule_imports(text)
            self.take_text(prose.without_copies(text, _rules_reaching(job, file.owners, file.folder)))

    def without_rule_imports(self, text: str) -> str:
        """People import one harness's rule file to share it. Sync now shares the rule, so it would load twice."""
        if self.file.folder:
            return text
        files = _always_loaded_files(self.job, self.file.owners)
        for found in import_lines(text):
            if found.path in files:
                self.note(f"its `@{found.path}` is dropped, since that rule now reaches each harness by itself")
        return without_import_lines(text, lambda found: found.path in files).strip("\n")

    def quiet_the_bridge(self) -> bool:
        """Keep a harness that reads the shared file by itself from following this file's import of it too.

        The user's line changes only if the shared file is about to grow, since all new text would load twice.
        """
        job, path = self.job, self.file.path
        doubling = [t.title for t in job.team if t.instructions and path in t.instructions.imports_in]
        is_followed = any(owner.instructions and owner.instructions.imports for owner in self.file.owners)
        if not doubling or not is_followed or self.is_in_sync() or not _shared_file_grows(job, self.files):
            return False
        lines = self.written.split("\n")
        for found in import_lines(self.written):
            if found.seen_from(path) == SHARED_FILE:
                lines[found.line] = quiet_bridge(found.path, doubling[0])
        before, self.written = self.written, "\n".join(lines)
        if self.written != before:
            self.note(f"its `@{SHARED_FILE}` is set in bold, which keeps {doubling[0]} from loading that file twice")
        return self.written != before

    def note(self, message: str) -> None:
        self.job.report.notes.append(Remark(self.label, message))

    def is_in_sync(self) -> bool:
        """Whether the file's block holds the source's instructions, so that the text beside it was added later."""
        verdict = self.tree.verdicts.get((self.file.path, BLOCK))
        if self.block is None or verdict is None or self.tree.is_source_empty:
            return False
        return verdict.state in (FINE, STALE)

    def without_bridges(self, text: str) -> str:
        """Sync decides anew which instruction file imports which. Other imports get their path from the root."""

        def is_bridge(found: Import) -> bool:
            files = imported_files(self.job, self.file, found)
            return any(self.tree.disk.follow(file) in self.files or file.startswith(f"{SOURCE}/") for file in files)

        return self.from_root(without_import_lines(text, is_bridge).strip("\n").rstrip())

    def as_written(self) -> str:
        return self.from_root(self.written)

    def from_root(self, text: str) -> str:
        """The text as the source must hold it: its imports start at the root, and no line of it is a fence."""
        text = fences.escaped(text)
        if self.file.folder:
            return text
        if self.tree.is_global:
            return with_imports(text, self.from_home)
        return self.tree.imports_from_root(self.file.path, with_imports(text, self.as_mention))

    def from_home(self, file: str) -> str | None:
        """Each harness has its instructions in another folder of the home, so an import of a neighbour needs `~/`."""
        if file.startswith(("/", "~")):
            return None
        for importer in importers(self.job, self.file):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), file))
            if self.tree.disk.read(path):
                return f"@{self.tree.label(path)}"
        return None

    def as_mention(self, file: str) -> str | None:
        """An `@path` that leads nowhere from this file loads nothing. From the root it would, so it becomes code."""
        tree, folder = self.tree, posixpath.dirname(self.file.path)
        if not folder or file.startswith(("/", "~", "../")):
            return None
        if tree.disk.read(posixpath.join(folder, file)) or not tree.disk.read(file):
            return None
        self.note("an `@path` that starts at the project root loads nothing from here, so it is put in backticks")
        return f"`@{file}`"

    def take_block(self, block: str) -> None:
        """Take an output whose source is gone."""
        job, folder = self.job, self.file.folder
        for line in block.split("\n"):
            if file := pointed_file(line):
                self.take_pointer(file, pointed_globs(line))
        body, rules = split_sections(without_review(job, self.item._replace(body=block), folder))
        if body:
            draft = self.shared_draft()
            self.add_to(draft, body, may_fence=False, is_generated=True)
            if folder:
                self.keep(draft)
        else:
            job.claims += self.item.claims
        for rule in rules:
            _add_section(job, rule._replace(origin=self.label, owners=self.file.owners), folder)

    def take_pointer(self, file: str, globs: list[str]) -> None:
        """The text behind a pointer comes back only if some harness had it in a file of its own."""
        kind, name = posixpath.basename(posixpath.dirname(file)), posixpath.basename(file).partition(".")[0]
        if draft := self.job.drafts.find(kind, name):
            self.job.holders.update((draft.label, owner.name) for owner in self.file.owners)
            if globs and draft.before is None and "globs" in draft.fields:
                draft.fields["globs"] = globs  # A harness's own file may have had their braces expanded.
        elif kind == "rules" and not self.tree.read(file):
            self.note(f"it points to {file}, which is gone; restore that file, or sync drops the line")

    def take_text(self, text: str) -> None:
        draft = self.shared_draft()
        if text:
            self.add_to(draft, text, may_fence=not self.is_in_sync() and not self.file.is_legacy)
        else:
            self.job.claims += self.item.claims
        if not self.is_in_sync():
            self.keep(draft)

    def take_as_rule(self, role: Role) -> None:
        """The file becomes a rule that stays in it, word for word."""
        job, file = self.job, self.file
        draft = job.drafts.create("rules", slug(file.path.removesuffix(".md")))
        if file.folder:
            draft.fields["scope"] = file.folder
        if role is Role.SUPPLEMENT:
            draft.fields["target"] = list(names(self.keepers()))
        if role is Role.SUPPLEMENT and not is_quiet_bridge(self.written):
            remedy = f"to share it, move the text of {draft.label} to the instructions"
            self.note(f"it builds on another instruction file, so no other harness gets it; {remedy}")
        self.add_to(draft, self.as_written(), may_fence=False)
        for keeper in self.keepers():
            draft.keep_at(keeper.name, file.path)

    def rule_of_its_own(self) -> Draft | None:
        """The rule that an earlier import made of this very file."""
        for draft in self.job.drafts.of_kind("rules"):
            is_here = any(self.file.path in draft.spec().places(owner.name) for owner in self.file.owners)
            if is_here and ("target" in draft.fields or not self.file.folder):
                return draft
        return None

    def shared_draft(self) -> Draft:
        if not self.file.folder:
            return self.job.drafts.instructions()
        name = file_name(self.file.folder)
        for draft in self.job.drafts.of_kind("rules"):
            is_folders = draft.fields.get("scope") == self.file.folder and "target" not in draft.fields
            if is_folders and re.fullmatch(rf"{re.escape(name)}(-\d+)?", draft.name):
                return draft
        draft = self.job.drafts.create("rules", name)
        draft.fields["scope"] = self.file.folder
        return draft

    def keepers(self) -> tuple[Target, ...]:
        """The harnesses whose own file this is. The first that borrows it stands in if there is none."""
        name = self.file.path.removeprefix(f"{self.file.folder}/")
        owners = self.file.owners
        own = tuple(owner for owner in owners if name in own_files(self.job, owner))
        return own or owners[:1]

    def keep(self, draft: Draft) -> None:
        job, file = self.job, self.file
        if not (job.keeps_places or needs_its_folder(draft)) or self.is_leaving or self.tree.is_global:
            return
        if file.folder:
            for keeper in self.keepers():
                draft.keep_at(keeper.name, file.path)
        elif not _is_written_anyway(job, file.path):
            job.kept_files.setdefault(self.keepers()[0].name, []).append(file.path)

    def add_to(self, draft: Draft, text: str, may_fence: bool, is_generated: bool = False) -> None:
        job = self.job
        owners, team, before = names(self.file.owners), names(tuple(job.team)), draft.body
        is_first = all((draft.label, name) not in job.holders for name in owners)
        if not before:
            draft.body = text
        elif is_generated and is_first and draft.before is None:
            draft.body = merging.with_version(before, text, owners, team)
        else:
            draft.body = merging.with_additions(before, text, owners, team, may_fence and is_first)
        if before and draft.body != before and not is_generated:
            if len(fences.markers(draft.body.split("\n"))) > len(fences.markers(before.split("\n"))):
                how = "passages that it words differently are fenced, and the rest is shared with every harness"
            else:
                how = "what it adds is shared with every harness"
            job.differs(self.label, draft, how)
        job.take(self.item._replace(body=text, is_generated=is_generated), draft)


def _shared_file_grows(job: Job, files: Mapping[str, EntryFile]) -> bool:
    """Whether the import brings text that always loads, from a rule or from a third instruction file."""
    rules = (read_rule(draft.spec(), "") for draft in job.drafts.of_kind("rules") if draft.origins)
    written = [file for file in files.values() if not file.folder and users_text(job, file.path)]
    return any(rule.is_always for rule in rules) or len(written) > 2


def _is_written_anyway(job: Job, path: str) -> bool:
    """The shared file stays where it is for as long as a harness has it for its own."""
    return path == job.tree.real(SHARED_FILE) and any(path in own_files(job, target)[:1] for target in job.team)


def _rules_reaching(job: Job, owners: tuple[Target, ...], folder: str) -> Iterator[str]:
    """People paste a rule's text into the file of a harness that has no rule files. Sync will put it there."""
    for spec in (draft.spec() for draft in job.drafts.of_kind("rules")):
        rule = read_rule(spec, "")
        # A kept file must not lose text that sync would give back only as a pointer, or that is the file's own.
        if job.keeps_places and (folder or not rule.is_always):
            continue
        if all(map(spec.reaches, names(owners))) and rule.folders() in ([], [folder]):
            yield spec.body


def _always_loaded_files(job: Job, owners: tuple[Target, ...]) -> set[str]:
    """The native files of the rules that these harnesses will load in every session."""
    files = set()
    for draft in job.drafts.of_kind("rules"):
        spec = draft.spec()
        if all(spec.reaches(name) and read_rule(spec, name).is_always for name in names(owners)):
            files.update(draft.origins)
    return files


def _is_replaced(job: Job, text: str, folder: str) -> bool:
    """Whether sync is about to put some of this same text beside it."""
    drafts = job.drafts.of_kind("rules")
    if not folder:
        drafts.append(job.drafts.instructions())
    known = {key for draft in drafts if draft.origins for key in prose.substance(draft.body)}
    return not known.isdisjoint(prose.substance(text))


def _add_section(job: Job, rule: Item, folder: str) -> None:
    """A rule that sync inlined. Its own file, if some harness has one, has been read already."""
    if job.is_builtin(rule):
        return
    draft = job.drafts.find("rules", rule.name)
    if draft is None:
        draft = job.drafts.create("rules", rule.name)
        draft.body = rule.body
        job.drafts.fill(draft, {"globs": [f"{folder}/**"]} if folder else rule.fields)
    elif not prose.reads_same(draft.body, rule.body, names(rule.owners)):
        draft.body = merging.with_version(draft.body, rule.body, names(rule.owners), names(tuple(job.team)))
    globs = draft.fields.get("globs")
    if draft.before is None and not globs and rule.fields.get("alwaysApply") is False:
        job.drafts.fill(draft, rule.fields)  # Its file was for a harness that has no rules on request.
    if folder and draft.before is None and globs and not any(glob.startswith((f"{folder}/", "{")) for glob in globs):
        draft.fields["globs"] = [*globs, f"{folder}/**"]
    job.take(rule, draft)
