- id: agnostic-ai-check
  name: agnostic-ai sync --check
  description: Fail if the staged outputs do not match the staged source.
  entry: agnostic-ai sync --check --against index
  language: python
  pass_filenames: false
  always_run: true

- id: agnostic-ai-sync
  name: agnostic-ai sync
  description: Write the outputs that have fallen behind the source.
  entry: agnostic-ai sync --quiet
  language: python
  pass_filenames: false
  always_run: true
