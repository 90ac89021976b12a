description: Archive what is missing of sessions that died
on: session-start
command: agnostic-ai hook archive
timeout: 30
