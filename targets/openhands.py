"""OpenHands."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="openhands",
    title="OpenHands",
    evidence=api.PEER_REPORTS,
    folder=".openhands",
    home=api.Home(".openhands"),
    instructions=api.Instructions(api.At("AGENTS.md"), nested="start"),
    skills=api.Skills(api.SHARED_SKILLS),
    agents=api.plain_agents(api.At(".agents/agents")),
    hooks=api.Hooks(
        api.At(".openhands/hooks.json"),
        api.common_events("pre-compact"),
        {},
        api.At(".openhands/hooks"),
        api.UNKNOWN_REPLIES,
    ),
)
