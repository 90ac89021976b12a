from agnostic_ai.cli import run

run()
