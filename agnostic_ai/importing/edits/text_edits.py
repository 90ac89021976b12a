"""Takes back an edit of a managed block, of a rule, skill, agent or command, or of a copied file."""

from __future__ import annotations

import posixpath

from agnostic_ai.base.files import read_bytes
from agnostic_ai.conversion.documents import read_document
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.text import read_text
from agnostic_ai.importing.edits.line_edits import carried_back
from agnostic_ai.importing.edits.spec_editor import SpecEditor, Stuck, changed_keys
from agnostic_ai.importing.kinds.packages import in_package, keep_own_globs
from agnostic_ai.importing.kinds.prompts import reconcile
from agnostic_ai.model.kinds import has_part
from agnostic_ai.model.outputs import FILE, Claim, Output
from agnostic_ai.model.spec import INSTRUCTIONS, Asset, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import SKILL_FILE, form_at
from agnostic_ai.native.generated_text import pointed_file
from agnostic_ai.native.rule_files import package_of
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.render.kept import source_body


def take_copy(editor: SpecEditor, output: Output) -> None:
    path, found = editor.job.drafts.locate(output.specs[0]), editor.tree.read(output.path)
    if found is None or "/packs/" in output.specs[0] or read_bytes(path) != output.value:
        raise Stuck("the file is no plain copy of one of the project's own")
    if editor.job.drafts.copies.setdefault(path, found).data != found.data:
        raise Stuck("another copy of the file was edited differently")


def take_new_assets(editor: SpecEditor, output: Output) -> None:
    spec = editor.specs.get(output.specs[0])
    if spec is None or not spec.file.endswith(f"/{SKILL_FILE}") or not editor.job.drafts.is_editable(spec):
        return
    for name, path in editor.tree.files(posixpath.dirname(output.path)):
        if (path, FILE) not in editor.tree.verdicts and (found := editor.tree.read(path)):
            asset = Asset(f"{posixpath.dirname(spec.file)}/{name}", *found)
            if editor.job.drafts.open(spec).assets.setdefault(name, asset).data == found.data:
                editor.job.claims.append(Claim(path, FILE, output.targets, specs=output.specs))
            else:
                editor.tree.leave(path, f"it differs from {asset.file}; put what you need there, and delete it")
                editor.tree.settled.add((path, FILE))


def take_block(editor: SpecEditor, output: Output, target: Target, base: str, current: str) -> None:
    drafts, specs = editor.job.drafts, _specs_in_block(editor, output, base)
    base, current = fences.escaped(base), fences.escaped(current)
    bodies = [drafts.open(spec).body if drafts.is_editable(spec) else spec.body for spec in specs]
    is_root_file = output.kind == INSTRUCTIONS and not all(read_rule(spec, "").folders() for spec in specs)
    ending = ""
    if is_root_file:
        source = "\n".join(bodies)
        base, current = (editor.tree.imports_from_root(output.path, text, source) for text in (base, current))
        # A new paragraph at the very end follows the last rule by chance.
        if specs[-1].kind != INSTRUCTIONS and current.startswith(f"{base}\n\n"):
            current, ending = base, current.removeprefix(base).strip("\n")
    reader = target.name if len(output.targets) == 1 else ""
    edited, loose = carried_back(base, current, bodies, reader, [spec.body for spec in specs])
    loose = "\n\n".join(filter(None, [loose, ending]))
    if loose and specs and not is_root_file:
        edited[-1] += f"\n\n{loose}"
        loose = ""
    for spec, before, after in zip(specs, bodies, edited, strict=True):
        if after != before:
            editor.open(spec, output).body = after
    if loose:
        _add_to_instructions(editor, output, loose)


def _specs_in_block(editor: SpecEditor, output: Output, block: str) -> list[Spec]:
    """The specs whose text the block holds, in the order in which it holds them."""
    specs = (editor.specs.get(file) for file in output.specs)
    return sorted((spec for spec in specs if spec and spec.body and not _is_pointed_to(spec, block)), key=_position)


def _position(spec: Spec) -> int:
    """A block has the shared instructions, the rules, the personal instructions, and then the rest."""
    if spec.kind == INSTRUCTIONS:
        return 2 if spec.is_personal else 0
    return 1 if spec.kind == "rules" else 3


def _is_pointed_to(spec: Spec, block: str) -> bool:
    """Whether the block only says where the spec's text is."""
    files = filter(None, map(pointed_file, block.split("\n")))
    return any(file == spec.file or f"/{spec.kind}/{spec.name}." in file for file in files)


def _add_to_instructions(editor: SpecEditor, output: Output, text: str) -> None:
    draft = editor.job.drafts.instructions()
    if text not in draft.body:
        draft.body = f"{draft.body}\n\n{text}".strip("\n")
        draft.origins.append(editor.tree.label(output.path))


def take_document(editor: SpecEditor, output: Output, target: Target, base: bytes, current: bytes) -> None:
    spec, kind = _document_spec(editor, output, target)
    tree, label = editor.tree, editor.tree.label(output.path)
    form = form_at(target, kind, output.path)
    old, new = (read_document(kind, form, spec.name, read_text(data, label), label) for data in (base, current))
    if kind == "rules" and target.rules and (package := package_of(target.rules, output.path)):
        old, new = (in_package(item._replace(place=output.path), package) for item in (old, new))
    elif kind == "skills" and output.is_kept:
        new = new._replace(place=output.path)
    draft = editor.open(spec, output)
    before, after = (source_body(tree.paths, target, kind, output.path, item.body) for item in (old, new))
    if kind == "rules":
        before, after = (tree.imports_from_root(output.path, text, draft.body) for text in (before, after))
    (body,), loose = carried_back(before, after, [draft.body], target.name, [spec.body])
    editor.set_fields(draft, target, old.fields, new.fields)
    draft.body = "\n\n".join(filter(None, [body, loose]))
    if spec.kind != INSTRUCTIONS:
        keys = changed_keys(old.native, new.native)
        reconcile(editor.job, new, draft, target, keys)
        keep_own_globs(new, draft)


def _document_spec(editor: SpecEditor, output: Output, target: Target) -> tuple[Spec, str]:
    """The one spec that the file was made from, and the kind to read the file as."""
    spec = editor.specs.get(output.specs[0])
    is_sidecar = output.kind == "skills" and not output.path.endswith(f"/{SKILL_FILE}")
    if spec is None or is_sidecar or output.kind not in (INSTRUCTIONS, "skills", "agents", "commands"):
        raise Stuck("the file is made from the spec's fields")
    if output.kind == INSTRUCTIONS:
        kind = "rules"
    else:
        kind = output.kind
    if not has_part(target, kind):
        raise Stuck("the file joins several specs")
    return spec, kind
