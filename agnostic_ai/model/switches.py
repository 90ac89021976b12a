"""Where a harness's settings switch off what its other files or keys declare."""

from typing import NamedTuple

Keys = tuple[str, ...]


class Switches(NamedTuple):
    """Each field holds the keys that lead to a setting. Import reads them, so that nothing is on elsewhere."""

    servers_off: Keys = ()  # This list names the servers that do not start.
    servers_on: Keys = ()  # If this list is there, only the servers in it start.
    hooks_off: Keys = ()  # This list has the names or commands of the hooks that do not run.
    hooks_on: Keys = ()  # No hook runs if this is false.
    # This maps patterns for tools to true or false, and the last match wins. A server's tool is `server_tool`.
    tool_flags: Keys = ()
    tool_lists: tuple[Keys, ...] = ()  # Each of these lists limits the harness's own tools.
