"""What should be on disk, for the chosen targets and this user."""
