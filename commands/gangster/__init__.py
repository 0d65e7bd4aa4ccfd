"""What gangster adds to the command language."""
