"""Other tools' source folders, as specs. Their outputs in the tree are then replaced by ours."""

from agnostic_ai.importing.converters.base import Converter
from agnostic_ai.importing.converters.ruler import Ruler
from agnostic_ai.importing.converters.rulesync import Rulesync

CONVERTERS: dict[str, type[Converter]] = {"ruler": Ruler, "rulesync": Rulesync}
