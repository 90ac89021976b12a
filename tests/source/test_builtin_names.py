"""A manifest that is written for the Go program may name builtins that this one lacks."""

import pytest


@pytest.mark.parametrize("name", ["cloud-handoff", "rtk", "one-from-next-year"])
def test_an_unknown_builtin_warns_and_the_rest_is_synced(project, name):
    project.manifest("claude", f"builtins: [{name}, handoff]\n")

    assert f"agnostic-ai.yaml:2: the builtin `{name}` is not supported yet" in project.sync().err
    assert project.has(".claude/skills/handoff/SKILL.md")


@pytest.mark.parametrize(("typed", "meant"), [("gaurds", "guards"), ("handof", "handoff")])
def test_a_slip_for_a_known_builtin_names_it(project, typed, meant):
    project.manifest("claude", f"builtins: [{typed}]\n")

    assert f"did you mean `{meant}`?" in project.sync(status=2).err
