description: Archive the new turns before a compaction
on: pre-compact
command: agnostic-ai hook archive
timeout: 30
