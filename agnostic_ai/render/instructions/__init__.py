"""Instructions, rules and review guidance: which file holds each text, and what the files say."""
