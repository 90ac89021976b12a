"""What the source says, once read."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Problem
from agnostic_ai.model.kinds import INSTRUCTIONS as INSTRUCTIONS
from agnostic_ai.model.kinds import KindName

Fields = Mapping[str, Any]

BUILTIN, PROJECT, LOCAL = "builtin", "project", "local"
ROUTING_FIELDS = ("target", "targets", "target-exclude", "targets-exclude")
_DECIDING = frozenset((*ROUTING_FIELDS, "disabled", "places"))


class Asset(NamedTuple):
    """A file that is copied as it is."""

    file: str
    data: bytes
    mode: int


class Spec(NamedTuple):
    kind: KindName
    name: str
    file: str  # This is the path as messages show it.
    layer: str
    fields: Fields = {}
    body: str = ""
    scope: str = ""
    assets: Mapping[str, Asset] = {}
    lines: Mapping[tuple[str | int, ...], int] = {}
    beneath: "Spec | None" = None  # This spec replaces or changes that one of a lower layer.

    @property
    def is_personal(self) -> bool:
        """Whether only the local layer has the spec."""
        return self.layer == LOCAL and self.beneath is None

    def reaches(self, target: str) -> bool:
        fields = self.fields
        if fields.keys().isdisjoint(_DECIDING) and f"x-{target}" not in fields:
            return True
        if target in fields.get("target-exclude", ()) or target in fields.get("targets-exclude", ()):
            return False
        only = fields.get("target") or fields.get("targets")
        return (not only or target in only) and not self.native(target).get("disabled", fields.get("disabled"))

    def places(self, target: str) -> list[str]:
        """Where the target had this item in the project before it was imported."""
        return [path for path in self.all_places(target) if not path.startswith("~/")]

    def home_places(self, target: str) -> list[str]:
        """Where the target had this item in the user's home before it was imported."""
        return [path for path in self.all_places(target) if path.startswith("~/")]

    def all_places(self, target: str) -> list[str]:
        """The places in the project and in the home. A pack may not choose paths."""
        if self.layer not in (PROJECT, LOCAL):
            return []
        return list(self.fields.get("places", {}).get(target, ()))

    def native(self, target: str) -> Fields:
        """The `x-<target>` block."""
        return self.fields.get(f"x-{target}") or {}

    def shared_fields(self) -> dict[str, Any]:
        """The fields that are for harnesses, not for routing."""
        return {key: value for key, value in self.fields.items() if key not in _DECIDING and key[:2] != "x-"}

    def fields_for(self, target: str) -> dict[str, Any]:
        merged = self.shared_fields()
        merged.update(self.native(target))
        return {key: value for key, value in merged.items() if value is not None and key != "disabled"}

    def problem(self, message: str, remedy: str, field: str = "") -> Problem:
        return Problem(message, remedy, self.file, self.lines.get((field,), 1))


SKIPPED_TARGETS = "skipped targets"  # The reader adds this key to a manifest's data.


class Manifest(NamedTuple):
    file: str
    data: Fields

    def get(self, *keys: str, default: Any = None) -> Any:
        value: Any = self.data
        for key in keys:
            if not isinstance(value, dict) or (value := value.get(key)) is None:
                return default
        return value

    @property
    def targets(self) -> tuple[str, ...] | None:
        """Sorted, so that their order in the file changes nothing. None if the file leaves them open."""
        named = self.get("targets")
        if named is None:
            return None
        return tuple(sorted(set(named)))

    @property
    def skipped_targets(self) -> tuple[str, ...]:
        """The listed targets that this machine does not know, as when it lacks a plugin."""
        return tuple(self.get(SKIPPED_TARGETS, default=()))

    @property
    def builtins(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.get("builtins", default=())))


class Bundle(NamedTuple):
    """A plugin's own files, which its specs reach through the plugin's root variable."""

    pack: str
    files: Mapping[str, Asset]  # The keys are paths from the plugin's root.
    users: frozenset[tuple[str, str]]  # This holds the kind and name of each spec that needs the files.


class Project(NamedTuple):
    manifest: Manifest
    specs: tuple[Spec, ...]
    scripts: Mapping[str, Asset] = {}  # The keys are paths under scripts/.
    overlays: Mapping[str, Asset] = {}  # The keys are paths under overlays/.
    included: Mapping[str, Asset] = {}  # The source names these project files, and the keys are those names.
    bundles: tuple[Bundle, ...] = ()

    def of_kind(self, kind: KindName) -> list[Spec]:
        return [spec for spec in self.specs if spec.kind == kind]


class Source(NamedTuple):
    """The project as the team has it, and as this user has it."""

    shared: Project
    personal: Project  # This is `shared` itself when there is no local layer.
    warnings: tuple[Problem, ...]
    elsewhere: tuple[str, ...] = ()  # Links or `sources` led to these real paths, so no output may go there.
    local_settings: Fields = {}  # These are the settings of the local manifest alone.
