description: Save the git state and the last prompts when the session ends
on: session-end
command: agnostic-ai hook snapshot
timeout: 3
