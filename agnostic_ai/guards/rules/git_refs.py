"""The branches and tags that a git command makes, moves or deletes.

Each function gives the full names of refs, with the revision that each gets. A ref that is deleted gets none.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.git_commands import GitCall

BRANCHES = "refs/heads/"
DETACHED = "HEAD"  # This ref is checked out when no branch is.
_QUIET_FLAGS = ("q", "quiet", "a", "annotate", "m", "message", "t", "track", "no-track")

Places = dict[str, str]


def made_refs(call: GitCall) -> Places:
    """Git would refuse these commands if the ref were there already, so they lose nothing."""
    options, words = call.options, call.options.operands
    if call.verb in ("checkout", "switch"):
        if options.has_exactly("orphan"):
            return {BRANCHES + call.new_branch(): ""}
        if options.has_exactly("b c create"):
            return {BRANCHES + call.new_branch(): options.first_operand or "HEAD"}
    is_plain = all(flag in _QUIET_FLAGS for flag, _ in options.flags)
    if call.verb in ("branch", "tag") and words and is_plain:
        place = BRANCHES if call.verb == "branch" else "refs/tags/"
        return {place + words[0]: _start(words)}
    return {}


def overwritten_refs(call: GitCall, head: str) -> Places:
    """These commands do not care what the ref had. `head` is the ref that is checked out."""
    options, words = call.options, call.options.operands
    if call.verb == "reset" and words and options.has("hard keep merge"):
        return {head: words[0]}
    if call.verb in ("checkout", "switch") and options.has_exactly("B C force-create"):
        return {BRANCHES + call.new_branch(): options.first_operand or "HEAD"}
    if call.verb == "branch" and words:
        return _overwritten_branches(call, head)
    if call.verb == "tag" and options.has("d delete"):
        return {f"refs/tags/{name}": "" for name in words}
    if call.verb == "fetch":
        return _fetched_over(call)
    if call.verb == "update-ref" and options.has("d"):
        return dict.fromkeys(words[:1], "")
    return {ref: revision for ref, revision in pushed_refs(call, head).items() if not revision}


def pushed_refs(call: GitCall, head: str) -> Places:
    """The refs are this repository's records of the remote's branches."""
    options = call.options
    if call.verb != "push" or options.has("n dry-run"):
        return {}
    places = {}
    for refspec in call.refspecs():
        source, colon, destination = refspec.lstrip("+").partition(":")
        if not colon:
            destination = head if source in ("HEAD", "@") else source
        ref = f"refs/remotes/{options.first_operand or 'origin'}/{destination.removeprefix(BRANCHES)}"
        places[ref] = "" if options.has("d delete") else source
    return places


def renamed_refs(call: GitCall, head: str) -> Places:
    """The old name is deleted, and the new one gets it as its revision."""
    words = call.options.operands
    if call.verb != "branch" or not words or not call.options.has_exactly("m M move"):
        return {}
    old = BRANCHES + words[0] if len(words) > 1 else head
    return {old: "", BRANCHES + words[-1]: old}


def _overwritten_branches(call: GitCall, head: str) -> Places:
    options = call.options
    words, is_forced = options.operands, options.has("f force")
    if options.has("D") or (is_forced and options.has("d delete")):
        return {BRANCHES + name: "" for name in words}
    if options.has("M") or (is_forced and options.has("m move")):
        return renamed_refs(call, head)
    if is_forced and not options.has("c C copy"):
        return {BRANCHES + words[0]: _start(words)}
    return {}


def _fetched_over(call: GitCall) -> Places:
    """A forced fetch is judged by what the remote's branch had when it was last fetched."""
    options, places = call.options, {}
    if options.has("dry-run"):
        return {}
    for refspec in options.operands[1:]:
        source, _, destination = refspec.lstrip("+").partition(":")
        branch = destination.removeprefix(BRANCHES)
        is_forced = refspec.startswith("+") or options.has_exactly("f force")
        # A pull request's branch is fetched over whenever its author rewrites it, so it is left out.
        is_from_branch = not source.removeprefix(BRANCHES).startswith(("refs/", "pull/", "merge-requests/"))
        if is_forced and is_from_branch and branch and not branch.startswith("refs/") and "*" not in branch:
            places[BRANCHES + branch] = f"refs/remotes/{options.first_operand}/{source.removeprefix(BRANCHES)}"
    return places


def _start(words: list[str]) -> str:
    """The revision after the new ref's name."""
    return "".join(words[1:2]) or "HEAD"
