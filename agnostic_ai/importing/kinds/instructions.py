"""Instruction files: the root ones become `AGNOSTIC_AI.md`, and those in subfolders scoped rules."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator

from agnostic_ai import registry
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.markdown.blocks import MARKDOWN, hand_written
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits import prose
from agnostic_ai.importing.edits.sections import split_sections
from agnostic_ai.importing.items import Item, file_name, names
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.documents import without_headers
from agnostic_ai.importing.kinds.reviews import without_review
from agnostic_ai.model.outputs import BLOCK, FILE
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import At, Target
from agnostic_ai.render.instructions.placement import SHARED_FILE
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.sync.planning.adopt_imported import Claim
from agnostic_ai.sync.planning.verdicts import FINE, STALE

_CONVERTERS_OWN_WORDS = r"<!--.*-->$|Please also reference the following|rules\[\d+\]|@\S*/memories/"


def import_instructions(job: Job) -> None:
    _enable_keeper(job)
    files = _entry_files(job)
    for path in sorted(files, key=lambda path: not job.is_asked(files[path][1])):
        with job.findings.collecting():
            _import_file(job, path, *files[path], set(files))
    for target in job.readers:
        for path in _legacy_files(job, target) if target.name in job.asked else ():
            with job.findings.collecting():
                claims = (Claim(path, FILE, (target.name,)),)
                text = job.tree.text(path).strip("\n")
                _add_text(job, Item(INSTRUCTIONS, "", path, {}, text, owners=(target,), claims=claims), "", False)


def _own_files(job: Job, target: Target) -> list[str]:
    if (spec := target.instructions) is None:
        return []
    places = [job.tree.place(target, spec.at, "file"), job.tree.place(target, spec.at)]
    places += [job.tree.place(target, At(path)) for path in spec.alternatives]
    return list(dict.fromkeys(filter(None, places)))


def _loads_shared(job: Job, target: Target) -> bool:
    """Whether the target gets the shared file's text without that being its own file."""
    spec, tree = target.instructions, job.tree
    if spec is None or tree.is_global or not tree.real(SHARED_FILE) or not tree.read(SHARED_FILE):
        return False
    own = [path for path in _own_files(job, target) if tree.read(path)]
    places = (*spec.also_reads, *(() if own else spec.fallbacks))
    is_imported = spec.imports and any(SHARED_FILE in _imported(path, tree.text(path)).values() for path in own)
    return is_imported or any(at.project == SHARED_FILE for at in places)


def _enable_keeper(job: Job) -> None:
    """Taking the shared file for a harness that only borrows it would leave nobody to write it again."""
    is_kept = any(job.tree.real(SHARED_FILE) in _own_files(job, target) for target in job.team)
    if not is_kept and any(_loads_shared(job, target) for target in job.team if target.name in job.asked):
        keeper = next((target for target in registry.all_targets() if SHARED_FILE in target.signs), None)
        if keeper and job.tree.is_open(SHARED_FILE, BLOCK):
            job.enable(keeper)


def _entry_files(job: Job) -> dict[str, tuple[str, tuple[Target, ...]]]:
    """Each file by its real path, with its folder ('' for the root) and the targets that read it."""
    tree = job.tree
    files: dict[str, tuple[str, tuple[Target, ...]]] = {}

    def add(path: str | None, folder: str, target: Target) -> None:
        if path and tree.read(path) and target not in files.get(path, ("", ()))[1]:
            folder, owners = files.get(path, (folder, ()))
            files[path] = folder, (*owners, target)

    for target in job.readers:
        for path in _own_files(job, target):
            add(path, "", target)
    for target in job.readers:
        if _loads_shared(job, target):
            add(tree.real(SHARED_FILE), "", target)
    for target in job.readers:
        if (spec := target.instructions) and spec.nested and spec.at.project:
            read = {spec.at.project, *([SHARED_FILE] if spec.imports_shared or _loads_shared(job, target) else [])}
            found = [f"{top}/{name}" for top, inside in tree.folders.items() for name in sorted(read & {*inside})]
            ignored = tree.disk.git.ignored(found) if found else frozenset()
            for path in found:
                if path not in ignored or tree.is_generated(path):
                    add(tree.real(path), posixpath.dirname(path), target)
    return files


def _legacy_files(job: Job, target: Target) -> Iterator[str]:
    """An instruction file under an older name, which the harness still reads."""
    candidates = [*target.signs, *filter(None, [target.rules and target.rules.at.project])]
    for name in dict.fromkeys(() if job.tree.is_global else candidates):
        path = job.tree.real(name) if name.endswith(("rules", "hints", ".md")) and name != SHARED_FILE else None
        if path and path not in _own_files(job, target) and os.path.isfile(job.tree.disk.locate(path)):
            yield from [path] if job.tree.is_open(path, FILE) else []


def _imported(path: str, text: str) -> dict[int, str]:
    """The lines that are one `@file`, by their number, with the file's path from the root."""
    lines = text.split("\n")
    return {
        number: posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
        for number, is_prose in enumerate(outside_code(lines))
        if is_prose and (found := re.fullmatch(r"@([^\s~/]\S*)\s*", lines[number]))
    }


def _without_bridges(job: Job, path: str, text: str, entry_files: set[str], is_root: bool) -> str:
    """Sync decides anew which instruction file imports which. Other imports get their path from the root."""
    lines: list[str | None] = list(text.split("\n"))
    for number, file in _imported(path, text).items():
        if job.tree.disk.follow(file) in entry_files or file.startswith(f"{SOURCE}/"):
            lines[number] = None
    text = "\n".join(line for line in lines if line is not None).strip("\n").rstrip()
    return job.tree.imports_from_root(path, text) if is_root else text


def _import_file(job: Job, path: str, folder: str, owners: tuple[Target, ...], entry_files: set[str]) -> None:
    tree, label = job.tree, job.tree.label(path)
    whole = tree.text(path)
    block, written = MARKDOWN.content(whole, label), hand_written(whole, label).strip()
    if block is None and not written and tree.is_source_empty:
        block = re.sub(r"(?m)^<!-- agnostic-ai:.*-->\n?", "", whole)  # an output of the Go program
    if tree.has_untaken_edit(path, BLOCK):
        return
    claims = (Claim(path, BLOCK, names(owners), bool(written)),)
    item = Item(INSTRUCTIONS, "", label, {}, owners=owners, claims=claims)
    text = _without_bridges(job, path, hand_written(whole, label), entry_files, not folder)
    if written and not job.is_asked(owners) and not _is_replaced(job, text, folder):
        return
    if block and tree.is_open(path, BLOCK):
        block = _without_bridges(job, path, without_headers(block), entry_files, not folder)
        body, rules = split_sections(without_review(job, item._replace(body=block), folder))
        _add_text(job, item._replace(body=body, is_generated=True), folder, False)
        for rule in rules:
            _add_section(job, rule._replace(origin=label, owners=owners), folder)
    if written and job.converted and not job.is_asked(owners):
        _add_text(job, item._replace(body=_beyond_converted(job, text)), folder, False)
    elif written:
        verdict = tree.verdicts.get((path, BLOCK))
        has_source_text = block is not None and verdict is not None and verdict.state in (FINE, STALE)
        text = prose.without_copies(text, _rules_reaching(job, owners, folder))
        _add_text(job, item._replace(body=text), folder, not has_source_text)


def _rules_reaching(job: Job, owners: tuple[Target, ...], folder: str) -> Iterator[str]:
    """People paste a rule's text into the file of a harness that has no rule files. Sync will put it there."""
    for spec in (draft.spec() for draft in job.drafts.of_kind("rules")):
        rule = read_rule(spec, "")
        if all(map(spec.reaches, names(owners))) and rule.folders() in ([], [folder]):
            yield spec.body


def _is_replaced(job: Job, text: str, folder: str) -> bool:
    """Whether sync is about to put some of this same text beside it."""
    drafts = job.drafts.of_kind("rules")
    drafts += filter(None, [job.drafts.find("rules", file_name(folder)) if folder else job.drafts.instructions()])
    known = {key for draft in drafts if draft.origins for key in prose.substance(draft.body)}
    return not known.isdisjoint(prose.substance(text))


def _beyond_converted(job: Job, text: str) -> str:
    """What another tool's output holds besides its source: text that someone added by hand."""
    known = {key for label in job.converted for key in prose.substance(job.drafts.opened[label].body)}
    added = (p for p in prose.passages(text) if p.is_substance and p.key not in known)
    return prose.joined(passage for passage in added if not re.match(_CONVERTERS_OWN_WORDS, passage.text))


def _scoped_rule(job: Job, folder: str) -> Draft:
    """The rule that holds a subfolder's instruction file."""
    name = file_name(folder)
    for draft in job.drafts.of_kind("rules"):
        if draft.fields.get("scope") == folder and draft.name.startswith(name):
            return draft
    draft = job.drafts.create("rules", name)
    draft.fields["scope"] = folder
    return draft


def _add_text(job: Job, item: Item, folder: str, may_fence: bool) -> None:
    if not item.body:
        job.claims += item.claims
        return
    draft = _scoped_rule(job, folder) if folder else job.drafts.instructions()
    owners, team, before = names(item.owners), names(tuple(job.team)), draft.body
    is_first = all((draft.label, name) not in job.holders for name in owners)
    if not before:
        draft.body = item.body
    elif item.is_generated and is_first and draft.before is None:
        draft.body = prose.with_version(before, item.body, owners, team)
    else:
        draft.body = prose.with_additions(before, item.body, owners, team, may_fence and is_first)
    if before and draft.body != before and not item.is_generated:
        is_fenced = draft.body.count("::target") > before.count("::target")
        how = "passages that it words differently are fenced, and the rest is" if is_fenced else "what it adds is"
        job.differs(item.origin, draft, f"{how} shared with every harness")
    job.take(item, draft)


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
        draft.body = prose.with_version(draft.body, rule.body, names(rule.owners), names(tuple(job.team)))
    globs = draft.fields.get("globs")
    if draft.before is None and not globs and rule.fields.get("alwaysApply") is False:
        job.drafts.fill(draft, rule.fields)  # its file was for a harness that has no rules on request
    if folder and draft.before is None and globs and not any(glob.startswith((f"{folder}/", "{")) for glob in globs):
        draft.fields["globs"] = [*globs, f"{folder}/**"]
    job.take(rule, draft)
