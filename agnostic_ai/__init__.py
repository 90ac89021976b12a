"""One source for the setup and memory of every AI coding harness."""

__version__ = "1.1.0"
