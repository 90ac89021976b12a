"""A sentence-embedding model in ONNX form, run on the CPU."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # onnxruntime reads this when it is imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from agnostic_ai.base.errors import bad_input
from agnostic_ai.memory.search.semantic import TURN_ON

TOKENIZER_FILE = "tokenizer.json"
WEIGHT_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
MAX_TOKENS = 256


class Embedder:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        status = weights.stat()
        self.name = f"{weights}:{status.st_size}:{status.st_mtime_ns}"  # Vectors of two models must never meet.
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.size = len(self.embed("probe"))

    def embed(self, text: str) -> NDArray[np.int8]:
        """The mean of the token vectors, in 8 bits. Texts go one at a time: a quantised model's batch mates sway it."""
        text = text[: MAX_TOKENS * 16].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS)).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        vector = output.mean(axis=0) if output.ndim == 2 else output
        return np.asarray(np.round(vector * 127 / (np.abs(vector).max() or 1)), np.int8)


def load_embedder(source: str | Path, may_download: bool) -> Embedder:
    files = _in_folder(source) if isinstance(source, Path) else _in_hub_cache(source)
    if files is None and isinstance(source, Path):
        remedy = f"give a folder with {TOKENIZER_FILE} and model.onnx, or a Hugging Face name such as `owner/model`"
        raise bad_input("no embedding model here", remedy, str(source))
    if files is None and not may_download:
        raise bad_input(f"the model {source} is not downloaded", f"run `{TURN_ON}`")
    return _loaded(*(files or _download(str(source))))


@cache
def _loaded(tokenizer: Path, weights: Path) -> Embedder:
    try:
        return Embedder(tokenizer, weights)
    except Exception as error:  # Both libraries raise types of their own, with no common base.
        remedy = "replace it with a sentence-embedding model in ONNX form"
        raise bad_input(f"the model does not load: {_first_line(error)}", remedy, str(weights)) from None


def _in_folder(folder: Path) -> tuple[Path, Path] | None:
    if not (folder / TOKENIZER_FILE).is_file():
        return None
    for name in WEIGHT_FILES:
        if (folder / name).is_file():
            return folder / TOKENIZER_FILE, folder / name
    return None


def _in_hub_cache(name: str) -> tuple[Path, Path] | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(name, TOKENIZER_FILE)
    if not isinstance(tokenizer, str):
        return None
    return _in_folder(Path(tokenizer).parent)


def _download(name: str) -> tuple[Path, Path]:
    """The hub's client shows its own progress bars, on stderr."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    remedy = f"check the name and the network, or give a folder: `{TURN_ON} --model DIR`"
    try:
        tokenizer = Path(hf_hub_download(name, TOKENIZER_FILE))
        for weights in WEIGHT_FILES:
            try:
                return tokenizer, Path(hf_hub_download(name, weights))
            except RemoteEntryNotFoundError:
                continue
    except Exception as error:  # The HTTP client's errors come through as they are.
        raise bad_input(f"cannot download {name}: {_first_line(error)}", remedy) from None
    raise bad_input(f"{name} has no ONNX weights", remedy)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
