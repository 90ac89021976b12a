"""Whether search by meaning is on, and with which model. Light: the model's libraries load only when it is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.memory.stores import Stores
from agnostic_ai.settings.lookup import Setting

if TYPE_CHECKING:
    from agnostic_ai.memory.search.embedder import Embedder

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
TURN_ON = "agnostic-ai memory semantic on"


def open_model(stores: Stores, semantic: bool | None = None, may_download: bool = False) -> Embedder | None:
    """None when it is off. The committed manifest alone can neither start a download nor choose a model."""
    switch = stores.all_settings().find("search", "semantic")
    if not (switch.value if semantic is None else semantic):
        return None
    chosen = stores.all_settings().find("search", "model")
    if chosen.value not in (None, DEFAULT_MODEL) and not chosen.is_trusted:
        remedy = f"if you trust it, run `agnostic-ai trust`, or `{TURN_ON} --model {chosen.value}`"
        raise bad_input(f"only the repository names the model `{chosen.value}`", remedy)
    return load_model(model_source(chosen), may_download and bool(semantic or switch.is_trusted))


def model_source(chosen: Setting) -> str | Path:
    """A name on Hugging Face, or a folder. A folder's path never looks like `owner/name`."""
    name = chosen.value or DEFAULT_MODEL
    return name if re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) else chosen.path


def load_model(source: str | Path, may_download: bool) -> Embedder:
    try:
        from agnostic_ai.memory.search.embedder import load_embedder

        return load_embedder(source, may_download)
    except ImportError as error:
        from agnostic_ai.base.extras import missing_extra

        raise missing_extra("semantic", error) from None


def similarities(stores: Stores, text: str, others: Sequence[str]) -> list[float] | None:
    """The cosine between the text and each other one. None when semantic search is off. Never downloads."""
    try:
        model = open_model(stores)
    except InputError:
        return None
    if model is None:
        return None
    from agnostic_ai.memory.search.database import Database
    from agnostic_ai.memory.search.vectors import cosines

    if not others:
        return []
    return Database(stores).run(lambda connection: cosines(connection, model, text, others))
