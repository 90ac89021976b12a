description: Refuse code edits while the gate is closed
on: before-tool
match: [edit, shell]
command: agnostic-ai hook workflow
timeout: 30
