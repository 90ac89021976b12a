"""The manifests' settings, for hooks and commands that do not load the whole source."""
