description: Note that the session is alive, and what it was asked
on: prompt-submit
command: agnostic-ai hook heartbeat
timeout: 10
