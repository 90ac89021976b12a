description: Archive a last prompt that got no reply
on: session-end
command: agnostic-ai hook archive
timeout: 3
