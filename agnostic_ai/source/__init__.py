"""Reads and checks the parts of a source: manifests, specs and packs."""
