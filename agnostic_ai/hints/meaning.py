"""How close a request is to each skill in meaning, by the model of semantic search.

The hook asks a process of its own, which it can end at the time limit. The model's native code cannot be interrupted.
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import Workspace, project_at
from agnostic_ai.hints.request import passages
from agnostic_ai.hints.terms import stems_in

if TYPE_CHECKING:
    from agnostic_ai.hints.ranking import Cosines

FEWEST_WORDS = 2  # A reply such as "yes, continue" is not worth the wait.


def telling_passages(prompt: str) -> list[str]:
    return [passage for passage in passages(prompt) if len(stems_in(passage)) >= FEWEST_WORDS]


def cosines_within(seconds: float, workspace: Workspace, target: str, prompt: str) -> Cosines:
    """Raises `TimeoutExpired` or `CalledProcessError`. The answer is empty if the model is not installed."""
    texts = telling_passages(prompt)
    if not texts:
        return {}
    answer = subprocess.run(
        [sys.executable, "-P", "-m", __name__],  # With -P, no module of the project stands in for ours.
        input=json.dumps([str(workspace.root), target, texts]).encode(),
        capture_output=True,
        timeout=seconds,
        check=True,
    )
    return dict(json.loads(answer.stdout))


def cosines_of(workspace: Workspace, target: str, texts: list[str]) -> Cosines:
    """This also embeds the skills that are new, so with no texts it only prepares their vectors."""
    from agnostic_ai.memory.search.semantic import open_model
    from agnostic_ai.memory.stores import stores_of

    try:
        model = open_model(stores_of(workspace, {}))
    except InputError:  # `memory semantic status` says what is missing.
        return {}
    if model is None:
        return {}
    from agnostic_ai.hints.vectors import SkillVectors

    vectors = SkillVectors(workspace, target, model)
    return {text: vectors.cosines(text) for text in texts}


if __name__ == "__main__":
    root, target_name, asked = json.load(sys.stdin)
    json.dump(cosines_of(project_at(Path(root)), target_name, asked), sys.stdout)
