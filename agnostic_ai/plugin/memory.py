"""All that a harness's memory reader needs.

A reader is a module with the two functions of `MemorySource`, named by `Target.memory_reader`. It only reads.
"""

from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.memory.items import Statement, split_items
from agnostic_ai.memory.sources import MemorySource
from agnostic_ai.memory.sources.reading import Surroundings, as_fact, indexed_folder, items_of, settings_of, text_of
from agnostic_ai.memory.upkeep.inbox import Proposal

__all__ = [
    "MemorySource",
    "Proposal",
    "Statement",
    "Surroundings",
    "as_fact",
    "hand_written",
    "indexed_folder",
    "items_of",
    "settings_of",
    "split_items",
    "text_of",
]
