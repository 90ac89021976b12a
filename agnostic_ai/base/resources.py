"""Finds the data that ships with the program."""

from functools import cache
from pathlib import Path


@cache
def resource(folder: str) -> Path:
    """`builtins`, `schemas` or `targets`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package / folder
    return inside if inside.is_dir() else package.parent / folder
