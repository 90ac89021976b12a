"""Long-term entries, and each role's notes."""
