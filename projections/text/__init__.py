"""Views as lines for a terminal."""
