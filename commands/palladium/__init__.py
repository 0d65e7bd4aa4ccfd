"""What palladium adds to the command language."""
