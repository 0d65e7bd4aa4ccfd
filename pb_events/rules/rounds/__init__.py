"""What the games share whose round has no phases."""
