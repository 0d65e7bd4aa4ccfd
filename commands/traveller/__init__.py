"""What traveller adds to the command language."""
