"""What lets one session pick up from another: handoffs, heartbeats, snapshots and the archive."""
