"""How traveller is shown and told."""
