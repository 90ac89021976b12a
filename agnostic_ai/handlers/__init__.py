"""One module a hook. Each has `EVENT`, the event assumed if the payload names none, and `handle(event)`."""
