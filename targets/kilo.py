"""Kilo Code, which shares OpenCode's formats."""

from functools import partial

from agnostic_ai import plugin as api

from .opencode import INSTRUCTIONS, relocate
from .opencode import TARGET as OPENCODE

CONFIG = api.At("kilo.jsonc", "kilo.jsonc")
LATER_FILES = (".kilocode/kilo.jsonc", ".kilocode/kilo.json", ".kilo/kilo.jsonc", ".kilo/kilo.json")
SKILLS = api.At(".kilo/skills", "~/.kilo/skills")
EARLIER_SKILLS = api.At(".kilocode/skills", "~/.kilocode/skills")
CLAUDE_SKILLS = api.At(".claude/skills", "~/.claude/skills")
assert OPENCODE.agents and OPENCODE.commands and OPENCODE.hooks and OPENCODE.mcp and OPENCODE.settings

TARGET = api.Target(
    name="kilo",
    title="Kilo Code",
    evidence=api.Evidence("run", "7.7.9"),
    restrictions=api.Restrictions(
        read="holds",
        command="holds",
        subagent_read="holds",
        subagent_command="holds",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("kilo", "--prompt", ("run",)),
    folder=".kilo",
    home=api.Home(".config/kilo", "XDG_CONFIG_HOME", "kilo"),
    signs=(".kilo", "kilo.jsonc", "kilo.json", ".kilocode", ".kilocoderules"),
    instructions=api.Instructions(
        INSTRUCTIONS,
        also_reads=(api.At(".kilocoderules"),),
        fallbacks=(api.At("CLAUDE.md", "~/.claude/CLAUDE.md"),),
        listing=api.Key(CONFIG, ("instructions",)),
    ),
    rules=api.Rules(api.At(".kilo/rules"), api.mdc_frontmatter, ignores_conditions=True),
    skills=api.Skills(SKILLS, reads=(SKILLS, EARLIER_SKILLS, api.SHARED_SKILLS, CLAUDE_SKILLS)),
    agents=OPENCODE.agents._replace(at=api.inside(".kilo", "agents")),
    commands=OPENCODE.commands._replace(
        at=api.inside(".kilo", "commands"), older={"at": api.At(".kilocode/workflows")}
    ),
    hooks=OPENCODE.hooks._replace(
        at=api.inside(".kilo", "plugin/agnostic-ai.js"),
        scripts=api.inside(".kilo", "hooks"),
        wire=OPENCODE.hooks.wire._replace(transcripts=""),
    ),
    mcp=OPENCODE.mcp._replace(
        at=CONFIG,
        references_in_project=False,  # One reference makes it skip the file.
        also_reads=(api.At("opencode.json"),),
    ),
    settings=OPENCODE.settings._replace(at=CONFIG, later_files=tuple(map(api.At, LATER_FILES))),
    ignore=api.At(".kilocodeignore"),
    refuses_models=OPENCODE.refuses_models,
    relocate=partial(relocate, CONFIG, ".json", "KILO_CONFIG_DIR"),
)
