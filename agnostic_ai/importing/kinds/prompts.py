"""Rules, skills, agents and commands: merges them into the source."""

from __future__ import annotations

import posixpath
import re
import stat
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.spelling import some
from agnostic_ai.conversion.documents import read_document
from agnostic_ai.conversion.item import Item
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits import merging, prose
from agnostic_ai.importing.items import Remark, names
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.bundled import leave_if_bundled
from agnostic_ai.importing.kinds.packages import keep_own_globs, with_free_name
from agnostic_ai.importing.kinds.prompt_files import borrowers, find_items
from agnostic_ai.importing.reports.mentions import named_by_settings
from agnostic_ai.model.globs import expand_braces
from agnostic_ai.model.kinds import PROMPT_KINDS
from agnostic_ai.model.outputs import FILE, OnDisk, Output, Rendered
from agnostic_ai.model.spec import Asset, Spec
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.forms import SKILL_FILE, USER_ONLY, form_at
from agnostic_ai.native.rule_files import GLOB_KEYS, is_same_value
from agnostic_ai.render.instructions.rules import RULE_FIELDS
from agnostic_ai.render.kept import source_body


def import_prompts(job: Job) -> None:
    named: dict[str, dict[str, str]] = {target.name: {} for target in job.readers}
    for target in job.readers:
        with suppress(InputError):  # The reader of settings reports it.
            named[target.name] = named_by_settings(job.tree, target)
    # Skills go last, since some are only a command or an agent in another form.
    for kind in PROMPT_KINDS:
        for target, item in find_items(job, kind):
            with job.merging(item.origin):
                merge(job, with_free_name(job.drafts, item), named[target.name].get(item.claims[0].path, ""))


def merge(job: Job, item: Item, named_by: str = "") -> None:
    """`named_by` is a settings file that loads the item by its path, and so needs it where and as it is."""
    drafts = job.drafts
    if job.is_builtin(item) or leave_if_bundled(job.tree, item):
        return
    if _is_command_as_skill(job, item):
        _recover_command(job, item)
        return
    draft = drafts.find(item.kind, item.name)
    if draft is None and item.kind == "skills" and (other := _other_form(job, item)):
        _take_as(job, item, other)
        return
    if _take_if_converted(job, item, draft):
        return
    if draft is None and not job.is_asked(item.owners):
        job.pass_over(item)
        return
    if named_by and not item.is_generated:
        job.keep_native(item, draft or _create(job, item, None), f"stays as it is: {named_by} names its file")
        return
    _merge_into(job, item, draft)


def _take_if_converted(job: Job, item: Item, namesake: Draft | None) -> bool:
    """Take the item if another tool made it from the source that was just converted."""
    if not job.converted.specs:
        return False
    draft = namesake or _renamed_original(job, item)
    if draft and draft.label in job.converted.specs:
        reached = tuple(owner for owner in item.owners if draft.spec().reaches(owner.name))
        _keep_place(job, item._replace(owners=reached), draft)
        if _wording(item.body) - _wording(draft.body):
            message = "it has text that the converted source lacks; sync replaces it, and the backup keeps it"
            job.report.notes.append(Remark(item.origin, message))
        job.take_converted(item, draft)
        return True
    if draft is None and item.kind == "rules" and job.converted.is_copy(item.body):
        job.take_output(item.claims)  # The rule is a copy of the instructions, or of all rules joined.
        return True
    return False


def _wording(body: str) -> set[str]:
    """The passages without their links' addresses, which depend on the folder."""
    return prose.substance(re.sub(r"\]\([^)\s]*\)", "]", body))


def _renamed_original(job: Job, item: Item) -> Draft | None:
    """Such a tool may drop the folder from a name, as in `commit` for `git/commit`."""
    for draft in job.drafts.of_kind(item.kind):
        is_alike = draft.label in job.converted.specs and draft.name.endswith(f"-{item.name}")
        if is_alike and prose.reads_same(draft.body, item.body, names(item.owners)):
            return draft
    return None


def _merge_into(job: Job, item: Item, draft: Draft | None) -> None:
    """`draft` is the item's namesake in the source, if it has one."""
    is_new = draft is None or _must_stand_apart(job, item, draft)
    if draft is None or is_new:
        draft = _create(job, item, draft)
    elif item.kind == "skills" and item.place and _is_other_version(job, item.place, draft):
        item = item._replace(owners=(*item.owners, *borrowers(job, item)))
    _keep_place(job, item, draft)
    before = draft.data()
    for owner in item.owners:
        draft.include(owner.name)
    _merge_body(job, item, draft)
    if not all(reconcile(job, item, draft, owner) for owner in item.owners):
        _drop_place(item, draft)
        job.keep_native(item, draft, "stays as it is: sync cannot write it back for this harness")
        return
    _merge_assets(job, item, draft)
    if not is_new and not item.is_generated and draft.data() != before:
        job.differs(item.origin, draft, f"this version stays with {', '.join(names(item.owners))}")
    keep_own_globs(item, draft)
    job.take(item, draft)


def _is_other_version(job: Job, path: str, draft: Draft) -> bool:
    """Whether this import has read a namesake of the file with another text."""
    return any(job.tree.text(origin) != job.tree.text(path) for origin in draft.origins)


def _keep_place(job: Job, item: Item, draft: Draft) -> None:
    if item.place:
        for owner in item.owners:
            job.keep_at(draft, owner.name, item.place)


def _drop_place(item: Item, draft: Draft) -> None:
    places = draft.fields.pop("places", {})
    places = {name: paths for name, paths in places.items() if name not in names(item.owners)}
    if places:
        draft.fields["places"] = places


def _is_command_as_skill(job: Job, item: Item) -> bool:
    """Sync writes only commands to the folder that a target has for them."""
    if item.kind != "skills" or not item.is_generated or not item.fields.get(USER_ONLY):
        return False
    target = item.owners[0]
    if not target.commands or not target.commands.skills_at:
        return False
    return item.claims[0].path.startswith(f"{job.tree.place(target, target.commands.skills_at)}/")


def _recover_command(job: Job, skill: Item) -> None:
    draft = job.drafts.find("commands", skill.name)
    if draft is None and not job.is_asked(skill.owners):
        return
    fields = {key: value for key, value in skill.fields.items() if key != USER_ONLY}
    command = skill._replace(kind="commands", fields=fields)
    _take_as(job, command, draft or _create(job, command, None))


def _take_as(job: Job, skill: Item, draft: Draft) -> None:
    """Take a skill for the command or agent that it was made from, whose own file may have had fewer fields."""
    if draft.label in job.converted.specs:
        job.take_converted(skill, draft)
        return
    if draft.before is None:
        job.drafts.fill(draft, {key: value for key, value in skill.fields.items() if key not in draft.fields})
    job.take(skill, draft)


def _other_form(job: Job, skill: Item) -> Draft | None:
    """The command or agent that sync wrote this skill for."""
    found = (job.drafts.find(kind, skill.name) for kind in ("commands", "agents"))
    return next((d for d in found if d and (skill.is_generated or d.label in job.converted.specs)), None)


def _must_stand_apart(job: Job, item: Item, draft: Draft) -> bool:
    """One spec cannot give a harness two texts, nor hold two files of one name."""
    is_second = any((draft.label, name) in job.holders for name in names(item.owners))
    if is_second and not prose.reads_same(draft.body, item.body, names(item.owners)):
        return True
    if is_second and item.place and _has_other_fields(job, item, draft):
        return True
    if item.assets and draft.path.name.lower() != SKILL_FILE.lower():
        return True
    has_clash = any(draft.assets[name].data != file.data for name, file in item.assets.items() if name in draft.assets)
    return has_clash and not item.is_generated


def _has_other_fields(job: Job, item: Item, draft: Draft) -> bool:
    view = view_of(job, draft, item.owners[0])
    if view is None:
        return False
    if item.kind == "rules":
        return bool(_rule_differences(item, view))
    return not all(is_same_value(item.native.get(key), view.native.get(key)) for key in item.native | view.native)


def _create(job: Job, item: Item, namesake: Draft | None) -> Draft:
    draft = job.drafts.create(item.kind, f"{item.name}-{item.owners[0].name}" if namesake else item.name)
    draft.body = item.body
    draft.native_frontmatter = item.frontmatter
    job.drafts.fill(draft, item.fields)
    for key in ("tools", "disallowedTools"):
        if item.kind == "agents" and item.fields.get(key) and key not in draft.fields:
            message = f"the other harnesses get it with no limit: its `{key}` has a name that the source does not know"
            job.report.notes.append(Remark(item.origin, message))
    if namesake:
        draft.fields["target"] = list(names(item.owners))
        for name in names(item.owners):
            if (namesake.label, name) not in job.holders:
                namesake.exclude(name)
        job.differs(item.origin, namesake, f"it is kept as `{draft.name}`")
    return draft


def _merge_body(job: Job, item: Item, draft: Draft) -> None:
    owners = names(item.owners)
    if prose.reads_same(draft.body, item.body, owners):
        return
    view = view_of(job, draft, item.owners[0])  # The view has its variables filled in.
    if view is None or not prose.reads_same(view.body, item.body, owners):
        draft.body = merging.with_version(draft.body, item.body, owners, names(tuple(job.team)))


def _merge_assets(job: Job, item: Item, draft: Draft) -> None:
    """A file that sync makes from the skill's fields is no asset."""
    makers = [owner for owner in item.owners if item.assets and owner.skills and owner.skills.extra_files]
    views = filter(None, (view_of(job, draft, owner) for owner in makers))
    made = {name: file.data for view in views for name, file in view.assets.items()}
    for name, file in item.assets.items():
        # Copies of a script may differ only in their mode, and one that was executable must stay so.
        known = draft.assets.get(name)
        gains_mode = known is not None and known.data == file.data and file.mode & ~known.mode & stat.S_IXUSR
        if gains_mode or (known is None and made.get(name) != file.data):
            draft.assets[name] = Asset(f"{posixpath.dirname(draft.label)}/{name}", *file)


def view_of(job: Job, draft: Draft, target: Target) -> Item | None:
    """The item that the target would have after a sync."""
    spec = draft.spec()
    files = []
    if draft.kind == "rules" and "places" in spec.fields:
        # A rule at its usual place states its patterns from the root, as an Item does.
        without_places = {key: value for key, value in spec.fields.items() if key != "places"}
        files = _files_of(job, spec._replace(fields=without_places), target)
    if not files:  # Some rules get a file only at their kept place.
        files = _files_of(job, spec, target)
    if not files:
        return None
    kind = "skills" if files[0].kind == "skills" else draft.kind
    form = form_at(target, kind, files[0].path)
    view = read_document(kind, form, draft.name, files[0].value.decode(), files[0].path)
    view = view._replace(body=source_body(job.tree.paths, target, kind, files[0].path, view.body))
    home = posixpath.dirname(files[0].path) + "/"
    beside = [out for out in files[1:] if out.path.startswith(home)]
    return view._replace(assets={out.path.removeprefix(home): OnDisk(out.value, 0) for out in beside})


def _files_of(job: Job, spec: Spec, target: Target) -> list[Output]:
    """The files that sync would make of the spec for the target. A skill's own file comes first."""
    outputs = [output for output in job.preview(spec, target) if spec.file in output.specs]
    return sorted((output for output in outputs if output.slot == FILE), key=lambda o: SKILL_FILE not in o.path)


def reconcile(job: Job, item: Item, draft: Draft, target: Target, keys: Collection[str] | None = None) -> bool:
    """Give the target's own block what it takes for sync to write the item's fields. False if it writes nothing."""
    view = view_of(job, draft, target)
    if view is None:
        # At user level a rule that always applies goes into the instruction file.
        return bool(job.preview(draft.spec(), target))
    if item.kind == "rules":
        own = _rule_differences(item, view)
    else:
        own = _field_differences(item, view, draft)
    own = {key: value for key, value in own.items() if keys is None or key in keys}
    for key in ("model", "effort"):
        if isinstance(own.get(key), str) and _choose_for(job, draft, target, key, own[key]):
            del own[key]
    draft.set_native(target.name, own)
    return not own or bool(job.preview(draft.spec(), target))


def _choose_for(job: Job, draft: Draft, target: Target, key: str, value: str) -> bool:
    """Set the target's model or effort in the shared field. False, and no change, if sync would not write it back."""
    before = draft.fields
    if not isinstance(before.get(key, {}), dict) or key in draft.spec().native(target.name):
        return False
    draft.fields = before | {key: before.get(key, {}) | {target.name: value}}
    view = view_of(job, draft, target)
    if view is not None and view.native.get(key) == value:
        return True
    draft.fields = before
    return False


def _field_differences(item: Item, view: Item, draft: Draft) -> Json:
    """The fields that make the view equal to the item. None removes a field."""
    own = {key: value for key, value in item.native.items() if not is_same_value(value, view.native.get(key))}
    added = view.native.keys() - item.native.keys()
    if not item.place:
        added -= {"name", "description"}
    own |= dict.fromkeys(sorted(added))
    if item.kind != "skills":
        return own
    if draft.name != item.name and not item.place:
        own.pop("name", None)  # Harnesses want a skill to be named as its folder.
    if item.is_generated:  # A copy that several harnesses share has the fields of each.
        own = {key: value for key, value in own.items() if value is not None and key not in ("model", "effort")}
    return own


def _rule_differences(item: Item, view: Item) -> Json:
    def when(rule: Item) -> tuple[set[str], Any]:
        globs = {part for glob in rule.fields.get("globs", ()) for part in expand_braces(glob.removeprefix("./"))}
        if scope := rule.fields.get("scope"):
            globs.add(f"{scope}/**")
        return globs, rule.fields.get("alwaysApply")

    free = {key: value for key, value in item.native.items() if key not in (*RULE_FIELDS, *GLOB_KEYS)}
    own = {key: value for key, value in free.items() if not is_same_value(value, view.native.get(key))}
    if when(item) != when(view):
        own |= dict.fromkeys(("paths", "applyTo")) | {key: item.fields.get(key) for key in ("globs", "alwaysApply")}
    if item.fields.get("description", view.fields.get("description")) != view.fields.get("description"):
        own["description"] = item.fields["description"]
    return own


def report_unused_fields(job: Job, rendered: Rendered) -> None:
    """A harness that reads a command from another's folder gets no file of its own, so its block has no effect."""
    written = {(label, name) for out in rendered.outputs.values() for label in out.specs for name in out.targets}
    for label, name in sorted(job.holders - written):
        draft = job.drafts.opened.get(label)
        if draft and draft.kind == "commands" and (own := draft.spec().native(name)):
            fields, remedy = some(f"`{key}`" for key in own), f"set `outputs.{name}.commands-dir` to keep its own"
            job.report.notes.append(
                Remark(label, f"{name} will read another harness's copy, without {fields}; {remedy}")
            )
