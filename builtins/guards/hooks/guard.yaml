description: Refuse tool calls that read secrets, destroy work or edit generated files
on: before-tool
match: any
command: agnostic-ai hook guard
timeout: 10
