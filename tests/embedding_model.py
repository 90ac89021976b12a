"""The real embedding model. It is downloaded once, into the checkout's `.cache/`."""

import os
import shutil
import subprocess
import sys

import pytest
from support import REPO

from agnostic_ai.memory.search.semantic import DEFAULT_MODEL

_NETWORK = ("HF_HUB_", "HF_ENDPOINT", "SSL_CERT_", "REQUESTS_CA_BUNDLE", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
HUB = {name: value for name, value in os.environ.items() if name.upper().startswith(_NETWORK)}
HUB |= {"HF_HUB_CACHE": str(REPO / ".cache/huggingface/hub")}
IS_CI = bool(os.environ.get("CI"))  # there a failed download must not pass as a skip


def model_in(home):
    """A folder with the model, as a user would have it."""
    pattern = f"models--{DEFAULT_MODEL.replace('/', '--')}/snapshots/*/onnx/model_quantized.onnx"
    cache = REPO / ".cache/huggingface/hub"
    if not any(cache.glob(pattern)):
        load = f"from agnostic_ai.memory.search.semantic import *; load_model({DEFAULT_MODEL!r}, True)"
        if subprocess.run([sys.executable, "-c", load], env=os.environ | HUB, check=IS_CI).returncode:
            pytest.skip("the model cannot be downloaded here")
    return shutil.copytree(next(cache.glob(pattern)).parent.parent, home / "model")
