description: Give the model the memory index at session start
on: session-start
command: agnostic-ai hook memory
loads: .agnostic-ai/memory/MEMORY.md
timeout: 10
