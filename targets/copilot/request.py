"""What the Copilot CLI adds to its first request, as measured."""

from agnostic_ai import plugin as api

SKILLS = api.Listing(
    "<skill>\n  <name>{name}</name>\n  <description>{description}</description>\n"
    "  <location>project</location>\n</skill>\n",
    short_line="{name}, ",
    budget=15_000,
    longest_description=1024,
    drops_longer=True,
    needs_description=True,
    is_recursive=True,
)

FIRST_REQUEST = api.FirstRequest(
    file_wrapper=46,
    rule_wrapper=2,
    import_wrapper=120,
    hook_wrapper=40,
    keeps_frontmatter=True,
    import_hops=8,
    repeats_imports=True,
    pattern_fields=("applyTo", "paths"),
    match_all=("**", "**/*", "*"),
    rules=api.Listing("| {patterns} | '{path}' | {description} |\n", heading=500),
    skills=SKILLS,
    agents=api.Listing("- **{name}**: {description}\n\n{name}\n", heading=30, needs_description=True),
    commands=SKILLS._replace(first_line_describes=True, is_recursive=False),
)
