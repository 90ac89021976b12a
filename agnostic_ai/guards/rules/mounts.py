"""What a new container does to the folders and volumes that `docker run` gives it. Its own files are of no worth."""

from __future__ import annotations

import posixpath
import shlex
from collections.abc import Iterator
from pathlib import PurePosixPath

from agnostic_ai.guards.command import UNKNOWN, Command, CommandOptions, is_known, words_after
from agnostic_ai.guards.effects import DELETE, DELETE_TREE, READ, READ_TREE, Effect, effects_of
from agnostic_ai.guards.rules.destruction import is_rebuilt
from agnostic_ai.guards.shells.shell import commands_in

_VALUED = (
    "a c e h l m p u v w add-host cap-add cap-drop cpus device dns entrypoint env env-file gpus group-add hostname ipc"
    " label link memory mount name net network pid platform publish pull restart runtime security-opt shm-size tmpfs"
    " ulimit user userns volume volumes-from workdir"
)


class ContainerRun:
    def __init__(self, command: Command) -> None:
        self.options = CommandOptions(words_after("run", command.arguments), _VALUED, stop_at_operand=True)
        self.sources: dict[str, str] = {}  # Each place in the container has the folder or volume that is mounted there.
        self.read_only: set[str] = set()
        for flag, value in self.options.flags:
            if flag in ("v", "volume"):
                self._mount_short(value)
            elif flag == "mount":
                self._mount_long(value)
        self.mounted_effects = list(self._mounted_effects())

    def effects(self) -> Iterator[Effect]:
        """The deletions and the shown files, by their paths on this machine."""
        for kind, source, inner in self.mounted_effects:
            if _is_folder(source):
                yield kind, posixpath.join(source, inner)

    def empties_volume(self) -> bool:
        return any(
            kind == DELETE_TREE and inner in (".", "*") and not _is_folder(source) and not _holds_builds(source)
            for kind, source, inner in self.mounted_effects
        )

    def _mount_short(self, text: str) -> None:
        """The text is like `./data:/data:ro`. The source may start with a drive."""
        source, _, rest = text.rpartition(":/")
        place, _, modes = rest.partition(":")
        self._mount(source, "/" + place.lstrip("/"), "ro" in modes.split(","))

    def _mount_long(self, text: str) -> None:
        fields = {name: value for name, _, value in (field.partition("=") for field in text.split(","))}
        place = fields.get("target") or fields.get("dst") or fields.get("destination", "")
        self._mount(fields.get("source") or fields.get("src", ""), place, "readonly" in fields or "ro" in fields)

    def _mount(self, source: str, place: str, is_read_only: bool) -> None:
        """With no source, the place gets an empty volume, which hides what another mount has there."""
        self.sources[posixpath.normpath(place)] = source
        if is_read_only:
            self.read_only.add(posixpath.normpath(place))

    def _mounted_effects(self) -> Iterator[tuple[str, str, str]]:
        """Each kind of effect, with the mount's source and the path within it."""
        for step in self._steps():
            for kind, word in effects_of(step):
                path = PurePosixPath(posixpath.normpath(posixpath.join(step.cwd, word)))
                place = max(filter(path.is_relative_to, self.sources), key=len, default="")
                is_shown = kind in (READ, READ_TREE) and step.is_seen
                is_deleted = kind in (DELETE, DELETE_TREE) and place not in self.read_only
                if self.sources.get(place) and is_known(word) and (is_shown or is_deleted):
                    yield kind, self.sources[place], str(path.relative_to(place))

    def _steps(self) -> list[Command]:
        if not self.sources:
            return []
        words = [*self.options.values("entrypoint"), *self.options.operands[1:]]
        try:
            return commands_in(shlex.join(words), self.options.last("w workdir") or UNKNOWN, is_remote=True)
        except RecursionError:
            return []


def _is_folder(source: str) -> bool:
    """Any other source is the name of a volume."""
    return source.startswith(".") or "/" in source or "\\" in source


def _holds_builds(volume: str) -> bool:
    return is_rebuilt(volume, "") or volume.endswith("node_modules")
