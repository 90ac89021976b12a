description: Archive the new turns after each reply
on: stop
command: agnostic-ai hook archive
timeout: 30
