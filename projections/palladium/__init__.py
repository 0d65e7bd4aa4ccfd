"""How palladium is shown and told."""
