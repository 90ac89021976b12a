"""A cache of the text that sync last gave each slot, since a digest cannot recognise a respelled one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.state_files import read_state
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.model.outputs import FILE
from agnostic_ai.sync.state.documents import can_be_respelled, digest
from agnostic_ai.sync.state.ledger import Key, Ledger, Record

WRITTEN = "written.json"


class Written:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.file = workspace.state / WRITTEN

    def last_value(self, slot: str, record: Record) -> Any:
        """The value behind the record's newest digest, or ABSENT."""
        if not record.digests:
            return ABSENT
        text = self._texts.get(record.digests[0])
        if not isinstance(text, str):
            return ABSENT
        value: str | bytes = text
        if slot == FILE:
            value = text.encode("latin-1", "replace")
        if digest(value) != record.digests[0]:
            return ABSENT
        return value

    def save(self, ledger: Ledger, values: Mapping[Key, Any]) -> None:
        texts = {}
        for key, record in ledger.records.items():
            if not record.digests or not can_be_respelled(*key):
                continue
            value = values.get(key, ABSENT)
            if value is ABSENT or digest(value) != record.digests[0]:
                value = self.last_value(key[1], record)
            if isinstance(value, bytes):
                value = value.decode("latin-1")
            if value is not ABSENT:
                texts[record.digests[0]] = value
        write_atomic(self.file, json.dumps(texts).encode(), 0o600)

    @cached_property
    def _texts(self) -> dict[str, Any]:
        try:
            return dict(json.loads(read_state(self.workspace, self.file) or b"{}"))
        except (RecursionError, TypeError, ValueError):
            return {}
