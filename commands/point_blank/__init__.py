"""What Point Blank adds to the command language."""
