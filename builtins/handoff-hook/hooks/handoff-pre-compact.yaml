description: Save the git state and the last prompts before a compaction
on: pre-compact
command: agnostic-ai hook snapshot
timeout: 10
