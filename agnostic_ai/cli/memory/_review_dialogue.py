"""`memory review` in a terminal."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.cli._console import error, paint
from agnostic_ai.cli.memory._proposals import heading, print_outcomes
from agnostic_ai.cli.memory._shared import brief
from agnostic_ai.formats.text import read_text
from agnostic_ai.memory.facts.store import read_facts
from agnostic_ai.memory.similar import most_similar
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.upkeep.review import accept, accept_edited
from agnostic_ai.memory.wording import expiry_mark, visible


def show(stores: Stores, proposal: Proposal) -> None:
    print(f"\n{proposal.id}  {heading(proposal)}")
    for detail in filter(None, (proposal.source, proposal.reason, proposal.description)):
        print(paint(f"  {brief(detail, 300)}", "dim"))
    print(indent(expiry_mark(proposal.expires) + visible(proposal.text), "    "))
    if proposal.other_name:
        print(f"  {brief(proposal.other_name)} says:\n{indent(visible(proposal.other_text), '    ')}")
        return
    facts = [fact for fact in read_facts(stores) if proposal.action == "add" or fact.name != proposal.name]
    for place in most_similar(stores, proposal.text, [fact.body for fact in facts]):
        print(f"  similar to {facts[place].key}: {facts[place].mark}{brief(facts[place].body)}")


def converse(stores: Stores, proposals: Sequence[Proposal]) -> None:
    for number, proposal in enumerate(proposals, 1):
        show(stores, proposal)
        while True:
            try:
                answer = (
                    input(f"{number}/{len(proposals)} [a]ccept, [e]dit, [d]ismiss, [s]kip, [q]uit: ").strip().lower()
                )
            except EOFError:
                answer = "q"
            if answer in ("q", "quit"):
                return
            try:
                if _decided(stores, proposal, answer):
                    break
            except InputError as problem:
                error(str(problem))


def _decided(stores: Stores, proposal: Proposal, answer: str) -> bool:
    if answer in ("a", "accept", "y", "yes"):
        print_outcomes(accept(stores, [proposal]))
    elif answer in ("e", "edit"):
        print_outcomes([accept_edited(stores, proposal, edited(proposal.text))])
    elif answer in ("d", "dismiss"):
        inbox.settle(stores, [proposal], "dismissed")
    else:
        return answer in ("", "s", "skip")
    return True


def edited(text: str) -> str:
    """The text after the user's editor; with no editor set, a line that they type."""
    import shlex
    import subprocess
    import tempfile

    if not (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        try:
            return input("New text: ")
        except EOFError:
            return ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proposal.md")
        write_atomic(path, f"{text}\n".encode())
        quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
        if subprocess.run(f"{editor} {quoted}", shell=True, check=False).returncode:
            raise bad_input(f"`{editor}` failed, so nothing is changed", "check $VISUAL and $EDITOR")
        return read_text(path.read_bytes(), str(path))
