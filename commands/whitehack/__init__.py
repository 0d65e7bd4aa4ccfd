"""What whitehack adds to the command language."""
