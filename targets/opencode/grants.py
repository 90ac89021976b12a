"""OpenCode runs any command by default, but asks before a tool touches a folder outside the project."""

from agnostic_ai import plugin as api

from .permissions import OUTSIDE, Entry, entries_of, entry, spell

INSTALLED = ("node_modules", "package.json", "package-lock.json", "bun.lock")  # It puts these in `.opencode/`.
# Leave to enter a folder would let the edit tools change it too, and a fact is saved only with the user's yes.
EDITS = Entry("edit", "../*.agnostic-ai/*", "ask")


def write_grants(ctx: api.Context, target: api.Target, path: str, needs: api.Needs) -> None:
    """The last matching rule wins, so a grant is left out where the user has a rule for the same folder."""
    theirs = [found for settings in needs.native for found in entries_of(settings.get("permission"))]
    for rule in needs.restrictions:
        theirs += [entry(text, rule.decision) for text in spell(rule.capability, True, ctx.survey.git_prefix).texts]
    wanted = [Entry(OUTSIDE, f"{folder.replace('**', '*')}/*", "allow") for folder in needs.folders]
    granted = [ours for ours in wanted if not any(_decides(found, ours) for found in theirs)]
    if not _has_rule_for_all_edits(ctx, target):
        edits = dict.fromkeys(map(_asking_before_edits, granted))
        granted += [ours for ours in edits if not any(found.covers(ours) for found in theirs)]
    for ours in granted:
        ctx.entry(target, path, ("permission", ours.tool, ours.pattern), ours.decision, api.GRANTS, ctx.manifest.file)


def _asking_before_edits(leave: Entry) -> Entry:
    """An edit rule sees a path from the project, of which only the folder's own name is certain."""
    if ".agnostic-ai/" in leave.pattern:
        return EDITS
    return EDITS._replace(pattern=f"../*{leave.pattern.split('/')[-2]}/*")


def _decides(theirs: Entry, ours: Entry) -> bool:
    if theirs.covers(ours):
        return True
    return theirs.decision != "allow" and ours.covers(theirs)


def _has_rule_for_all_edits(ctx: api.Context, target: api.Target) -> bool:
    return any(spell(rule.capability, False, "").texts == ("edit *",) for rule in api.rules_for(ctx, target))
