"""How Point Blank is shown and told."""
