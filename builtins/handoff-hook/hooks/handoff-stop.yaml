description: Note that the session is alive after a long reply
on: stop
command: agnostic-ai hook heartbeat
timeout: 10
