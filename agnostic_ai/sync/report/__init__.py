"""What a run has to say: drift, diffs and notes."""
