description: Name the skills that fit each prompt
on: prompt-submit
command: agnostic-ai hook hints
timeout: 5
