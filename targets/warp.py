"""Warp."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="warp",
    title="Warp",
    evidence=api.PEER_REPORTS,
    folder=".warp",
    home=api.Home(".warp"),
    signs=(".warp", "WARP.md"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "~/.agents/AGENTS.md"),
        nested="start",
        replaced_by=(api.At("WARP.md"),),
        joins_replacement=True,
    ),
    skills=api.Skills(api.SHARED_SKILLS),
    mcp=api.Mcp(
        api.inside(".warp", ".mcp.json"),
        types={"stdio": None, "http": None},
        takes={"cwd": "working_directory"},
        reference="",
    ),
    ignore=api.At(".warpindexingignore"),
)
