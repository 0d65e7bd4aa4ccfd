"""How gangster is shown and told."""
