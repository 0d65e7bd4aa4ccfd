"""Views as web pages."""
