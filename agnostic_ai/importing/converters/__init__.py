"""Other tools' source folders, as specs. Their outputs in the tree are then replaced by ours."""

from agnostic_ai.importing.converters.base import Converter
from agnostic_ai.importing.converters.ruler import Ruler
from agnostic_ai.importing.converters.rulesync import Rulesync
from agnostic_ai.sync.state.disk import Disk

CONVERTERS: dict[str, type[Converter]] = {"ruler": Ruler, "rulesync": Rulesync}


def other_sources(disk: Disk) -> dict[str, Converter]:
    """The converters whose source folder is here, by name."""
    converters = {name: converter(disk) for name, converter in CONVERTERS.items()}
    return {name: converter for name, converter in converters.items() if converter.is_present}
