"""One reader for each kind of spec."""
