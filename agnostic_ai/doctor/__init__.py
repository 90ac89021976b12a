"""Explains a project: what each harness loads, what is wrong, and where a file comes from. It writes nothing."""
