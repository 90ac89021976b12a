"""Imports one module of a library without the rest of it, for hooks that cannot afford the whole."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any


def import_alone(package: str, module: str) -> Any:
    """`package.module`, without running the package's `__init__`. A later import of the package is unaffected."""
    parent = package.rpartition(".")[0]
    if parent:
        search_path = import_module(parent).__path__
    else:
        search_path = None
    if package in sys.modules:
        spec = None
    else:
        spec = PathFinder.find_spec(package, search_path)
    if spec is None or not spec.submodule_search_locations:
        return import_module(f"{package}.{module}")
    stand_in = sys.modules[package] = ModuleType(package)
    stand_in.__path__ = list(spec.submodule_search_locations)
    try:
        return import_module(f"{package}.{module}")
    finally:
        del sys.modules[package]
