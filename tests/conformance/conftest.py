"""Runs real harnesses, isolated, against the mock model."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from conformance.install import PREFIX, install, isolation_problem
from conformance.probe.mock_model import offers_tools

PROBE = Path(__file__).parent / "probe"
OUTER_ENVIRONMENT = dict(os.environ)  # installing needs the package index's settings


@dataclass
class Session:
    """What a harness sent to the model in one run."""

    requests: list
    log: str

    @property
    def turns(self):
        """The agent's own requests as text, without side requests such as a title."""
        return [json.dumps(body, ensure_ascii=False) for body in self.requests if offers_tools(body)]

    @property
    def first(self):
        return self.turns[0]


@cache
def ready(name):
    if problem := isolation_problem():
        pytest.skip(f"no harness is run, since it cannot be isolated here: {problem}")
    install(name, OUTER_ENVIRONMENT)


@pytest.fixture
def harness(project, home):
    """`harness("codex", calls=[("exec_command", {"cmd": "ls"})])` runs it in the project, with the temp home."""

    def run(
        name,
        calls=(),
        cwd=".",
        prompt="PROBE_PROMPT",
        env=None,
        probe_flags=(),
        flags=(),
        must_reach_model=True,
        subagent_calls=(),
    ):
        ready(name)
        command = [sys.executable, PROBE / "probe.py", name, project / cwd, "--home", home.root, "--prompt", prompt]
        command += [f"--call={tool}={json.dumps(arguments)}" for tool, arguments in calls]
        command += [f"--subagent-call={tool}={json.dumps(arguments)}" for tool, arguments in subagent_calls]
        command += [f"--env={key}={value}" for key, value in (env or {}).items()]
        # The probe refuses the home of the process that starts it, so that one gets another.
        outer = os.environ | {"HARNESS_PREFIX": str(PREFIX), "HOME": str(home.root.parent / "no-home")}
        command += ["--timeout", "300", *probe_flags, "--", *flags]
        done = subprocess.run(command, env=outer, capture_output=True, text=True, check=False)
        session = Session([json.loads(line) for line in done.stdout.split("\n") if line], done.stderr)
        assert session.turns or not must_reach_model, done.stderr[-3000:]
        return session

    return run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """This hook is given the tests of every folder, and elsewhere `harness` is only the name of a parameter."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and "harness" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.conformance)
