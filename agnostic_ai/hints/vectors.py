"""The skills' vectors, kept beside the index. Only a skill that is new or described anew is embedded."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.hints.index import open_index
from agnostic_ai.hooks.state import State
from agnostic_ai.memory.search.embedder import Embedder


class SkillVectors:
    def __init__(self, workspace: Workspace, target: str, model: Embedder) -> None:
        self.model = model
        state, name = State(workspace), f"hints-{target}.vectors.json"
        summaries = open_index(workspace, target).summaries()
        stored = _stored(state, name, model)
        vectors = {text: stored.get(text) or model.embed(text).tobytes() for text in summaries}
        if vectors != stored:
            with suppress(InputError, OSError):  # In a read-only checkout the hints are only slower.
                state.write(name, {model.name: {text: vector.hex() for text, vector in vectors.items()}})
        rows = np.frombuffer(b"".join(vectors[text] for text in summaries), np.int8)
        self.rows = _unit(rows.reshape(-1, model.size))

    def cosines(self, text: str) -> list[float]:
        """By the skill's position."""
        return list(map(float, self.rows @ _unit(self.model.embed(text))))


def _stored(state: State, name: str, model: Embedder) -> dict[str, bytes]:
    try:
        vectors = {text: bytes.fromhex(digits) for text, digits in state.read(name)[model.name].items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}
    return {text: vector for text, vector in vectors.items() if len(vector) == model.size}


def _unit(vectors: NDArray[np.int8]) -> NDArray[np.float64]:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1))
