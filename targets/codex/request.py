"""What Codex adds to its first request, as measured."""

from agnostic_ai import plugin as api

FIRST_REQUEST = api.FirstRequest(
    file_wrapper=60,
    hook_wrapper=60,
    names_files=True,
    keeps_frontmatter=True,
    skills=api.Listing(
        "- {name}: {description} (file: r1/{name}/SKILL.md)\n",
        heading=60,
        short_line="- {name}: (file: r1/{name}/SKILL.md)\n",
        short_unless_false=api.Key(
            api.At(".codex/config.toml", "config.toml"), ("features", "omit_skill_descriptions")
        ),
        longest_description=1024,
        needs_description=True,
        is_recursive=True,
        hiding_key=("agents/openai.yaml", "policy", "allow_implicit_invocation"),
    ),
    # With the first agent of the user's, Codex describes its own three as well.
    agents=api.Listing("{name}: {{\n{description}\n}}\n", heading=2050),
)
