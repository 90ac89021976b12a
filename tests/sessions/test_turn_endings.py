"""A turn counts as finished when the model ended it, and only then."""

import pytest
from sessions.native import Claude, Copilot, Factory, Gemini, OpenCode, Pi, section

CUT_OFF = "It was stopped by an error (the reply was cut off at the model's output limit)"
FINISHED = "It finished its last turn"
TRUNCATED = {"type": "info", "content": "\u26a0\ufe0f  Response truncated due to token limits."}
ASKS_FOR_THE_REST = "Your previous response ended before completion. Continue where you left off."


@pytest.fixture(autouse=True)
def repository(project):
    project.manifest(more="builtins: [archive]")
    project.commit()


def usage(session, reason):
    return session.event(
        "session.usage_record", usage={"interactionType": "conversation-agent", "finishReason": reason}
    )


def complete(session, **data):
    session.tool("task_complete", {"summary": "The cache is in Redis."}, result={"content": "Done"})
    return session.event("session.task_complete", summary="The cache is in Redis.", **data)


@pytest.mark.parametrize(
    ("harness", "cut"),
    [
        (Pi, lambda s: s.reply("First I", stopReason="length")),
        (Claude, lambda s: s.reply("First I", stop_reason="max_tokens")),
        (OpenCode, lambda s: s.reply("First I", finish="length")),
        (Copilot, lambda s: usage(s, "length").reply("First I")),
        (Gemini, lambda s: s.add(TRUNCATED).reply("First I")),
        (Gemini, lambda s: s.reply("First I").add(TRUNCATED)),
        (Factory, lambda s: s.reply("First I").say("user", ASKS_FOR_THE_REST, visibility="llm_only")),
    ],
)
def test_a_reply_that_ran_out_of_tokens_is_unfinished(project, home, harness, cut):
    session = cut(harness(home, project))
    text = session.state()
    assert CUT_OFF in text and section(text, "The agent's last reply") == "First I"
    assert FINISHED in session.ask("go on").reply("Moved.").state()


def test_copilots_second_try_at_a_reply_may_finish_it(project, home):
    assert FINISHED in usage(usage(Copilot(home, project), "length"), "stop").reply("Moved.").state()


@pytest.mark.parametrize("data", [{}, {"success": True}])
def test_autopilot_finishes_with_its_summary(project, home, data):
    session = complete(Copilot(home, project), **data)
    text = session.state()
    assert FINISHED in text and section(text, "The agent's last reply") == "The cache is in Redis."
    assert session.archived().count("The cache is in Redis.") == 1


@pytest.mark.parametrize(("outcome", "said"), [("continue", "in the middle of a turn"), ("blocked", "is blocked")])
def test_a_completion_that_copilot_declined_is_unfinished(project, home, outcome, said):
    text = complete(Copilot(home, project), success=False, outcome=outcome).state()
    assert said in text and "is in Redis" not in text
