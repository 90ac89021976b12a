"""Each restriction holds on the real harness, or sync warns that it does not, just as the target declares."""

import pytest
from conformance.install import RELEASES
from conformance.restrictions import ALLOWED, CASES, attempt, warned_cases, write_source
from conformance.tools import TOOLS

from agnostic_ai import registry

WITH_TOOLS = [name for name, tools in TOOLS.items() if tools.shell]
SOURCES = sorted({case.source for case in CASES.values()})


def declared(name, *outcomes):
    """Returns the cases for which the target declares one of the outcomes."""
    restrictions = registry.get_target(name).restrictions
    return {key for key, outcome in restrictions._asdict().items() if outcome in outcomes}


def runs_borrowed_hooks(name):
    hooks = registry.get_target(name).hooks
    return hooks and hooks.also_runs


def cases_to_try(name):
    cases = ALLOWED | CASES
    if TOOLS[name].delegate:
        return cases
    return {key: case for key, case in cases.items() if not case.by_subagent}


def sync_project(project, targets, sources):
    write_source(project, "agnostic-ai.yaml", targets, sources)
    report = project.sync("--json").json
    project.commit()
    return report


def sync_home(project, home, name, sources):
    # Gemini starts a project's agent only after a person has acknowledged it, so it gets the agent from the home.
    if sources or name == "gemini":
        write_source(home, ".agnostic-ai/agnostic-ai.yaml", name, sources)
        project.sync("--global")


@pytest.mark.parametrize("name", WITH_TOOLS)
def test_each_action_happens_where_nothing_forbids_it(project, home, harness, name):
    sync_project(project, name, [])
    sync_home(project, home, name, [])
    cases = cases_to_try(name)
    allowed = cases.keys() & ALLOWED.keys()
    assert attempt(harness, project, name, cases) == allowed | declared(name, "holds", "global", "warns")


@pytest.mark.parametrize("name", WITH_TOOLS)
def test_a_forbidden_action_happens_only_where_sync_warns(project, home, harness, name):
    report = sync_project(project, name, SOURCES)
    sync_home(project, home, name, {CASES[key].source for key in declared(name, "global")})
    cases = cases_to_try(name)
    happened = attempt(harness, project, name, cases)
    allowed = cases.keys() & ALLOWED.keys()
    assert happened - allowed <= warned_cases(report, name)
    assert happened == allowed | declared(name, "warns")


@pytest.mark.parametrize("name", [name for name in WITH_TOOLS if runs_borrowed_hooks(name)])
def test_the_same_holds_where_a_borrowed_hook_stands_down(project, harness, name):
    sync_project(project, f"{name}, claude", SOURCES)
    cases = cases_to_try(name)
    allowed = cases.keys() & ALLOWED.keys()
    assert attempt(harness, project, name, cases) == allowed | declared(name, "warns")


@pytest.mark.parametrize("name", [name for name in TOOLS if name not in WITH_TOOLS])
def test_a_harness_without_tools_offers_none(project, harness, name):
    sync_project(project, name, [])
    session = harness(name, must_reach_model=False)
    assert session.requests
    assert not session.turns
    assert declared(name, "no tool") == CASES.keys()


@pytest.mark.parametrize("name", TOOLS)
def test_sync_warns_of_each_declared_loss(project, name):
    report = sync_project(project, name, SOURCES)
    assert declared(name, "warns", "global") <= warned_cases(report, name)


def test_only_the_harnesses_that_run_declare_restrictions_and_name_the_pinned_release():
    versions = {target.name: target.evidence for target in registry.all_targets() if target.restrictions}
    assert versions == {name: ("run", RELEASES[name]) for name in TOOLS}
