"""Unwrapping gives back the command that was wrapped."""

from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.native.hook_shell import GIT_ROOT, Unwrapped, Wrapping, in_shell, standing_down, unwrap, wrap
from agnostic_ai.native.hook_windows import for_both

PIECES = ["lint", " ", "'", '"', "\\", "; ", " && ", "$(", ")", "\n", "{}", "sh -c ", "#>", "é", "; exit 2", "cd x"]
COMMANDS = st.lists(st.sampled_from(PIECES), min_size=1).map(lambda pieces: "".join(pieces).strip()).filter(bool)
WRAPPINGS = st.builds(
    Wrapping,
    target=st.sampled_from(["codex", "my-plugin"]),
    manifest=st.sampled_from(["", "agnostic-ai.yaml"]),
    exported_root=st.sampled_from(["", GIT_ROOT, GIT_ROOT + '/a \\"b\\"']),
    prints_verdict=st.booleans(),
    adapted_event=st.sampled_from([None, "before-tool"]),
    starts_at_root=st.booleans(),
    root_variable=st.sampled_from(["", "CURSOR_PROJECT_DIR"]),
    exports_target=st.booleans(),
    dialect=st.sampled_from(["claude", "gemini"]),
    matcher=st.sampled_from(["", "bash|(a) .*"]),
    narrow_event=st.sampled_from(["", "afterFileEdit"]),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(COMMANDS, WRAPPINGS, st.booleans(), st.booleans(), st.sampled_from(["powershell", "cmd", ""]))
def test_unwrap_undoes_every_wrapping(command, wrapping, has_shell, stands_down, windows_shell):
    written = wrap(command, wrapping)
    if not has_shell:
        written = in_shell(written)
    elif windows_shell and wrapping.adapted_event:
        written = for_both("agnostic-ai hook run", windows_shell, written)
    if stands_down and windows_shell != "cmd":
        written = standing_down(written, ["COPILOT_CLI", "CURSOR_PROJECT_DIR"])

    dialect = wrapping.dialect if wrapping.adapted_event else ""
    assert unwrap(written, has_shell) == Unwrapped(command, wrapping.prints_verdict, bool(dialect), dialect)
