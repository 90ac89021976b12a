"""The package declares the libraries that it imports, and no others."""

import re
import sys
import tomllib

from support import REPO

IMPORT = re.compile(r'(?m)^ *(?:import (\w+)(?:[.\w]*| as \w+)$|from (\w+)[.\w]* import )|import_alone\("(\w+)"')
MODULE_NAMES = {"pyyaml": "yaml", "markdown_it_py": "markdown_it"}


def test_the_declared_libraries_are_the_imported_ones():
    project = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    names = [re.match(r"[\w-]+", line)[0].lower().replace("-", "_") for line in project["dependencies"] + extras]
    imported = set()
    for path in (REPO / "agnostic_ai").rglob("*.py"):
        imported.update("".join(groups) for groups in IMPORT.findall(path.read_text("utf-8")))
    assert imported - {"agnostic_ai", *sys.stdlib_module_names} == {MODULE_NAMES.get(name, name) for name in names}
