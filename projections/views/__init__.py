"""Views as data."""
