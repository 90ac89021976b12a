"""Google Jules."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="jules",
    title="Jules",
    evidence=api.PEER_REPORTS,
    instructions=api.Instructions(api.At("AGENTS.md"), nested="start"),
)
