description: Tell the agent that the background tests failed
on: prompt-submit
command: agnostic-ai hook workflow
timeout: 10
