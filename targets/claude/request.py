"""What Claude Code adds to its first request, as measured."""

from agnostic_ai import plugin as api

SKILLS = api.Listing(
    "- {name}: {description}\n",
    short_line="- {name}\n",
    budget=23_500,
    longest_description=1536,
    first_line_describes=True,
    hiding_fields=("paths",),
)

FIRST_REQUEST = api.FirstRequest(
    heading=235,
    file_wrapper=68,
    rule_wrapper=68,
    import_wrapper=68,
    hook_wrapper=80,
    names_files=True,
    drops_comments=True,
    import_hops=4,
    pattern_fields=("paths",),
    skills=SKILLS,
    agents=api.Listing("- {name}: {description} (Tools: All tools)\n", needs_description=True),
    commands=SKILLS._replace(is_recursive=True),
    more_places={"instructions": (api.At("CLAUDE.local.md"),)},
)
