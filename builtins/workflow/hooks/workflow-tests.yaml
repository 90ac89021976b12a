description: Run the tests in the background after an edit
on: after-tool
match: [edit, shell]
command: agnostic-ai hook workflow
timeout: 10
