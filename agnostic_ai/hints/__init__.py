"""Names the skills that fit a prompt, from a small index of their words."""
