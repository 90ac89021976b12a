description: Tell a new session where the work stands
on: session-start
command: agnostic-ai hook brief
timeout: 10
