"""How whitehack is shown and told."""
