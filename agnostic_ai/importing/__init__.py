"""Native files to specs: the targets' declarations, read backwards."""
