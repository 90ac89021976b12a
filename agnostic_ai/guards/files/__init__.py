"""What is known of a file: whether it is secret, whether git could bring it back, and who owns it."""
