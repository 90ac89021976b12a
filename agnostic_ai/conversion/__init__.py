"""Says a native item in the source's words, with no disk. Import and published packs both use this."""
