"""The SQL tables, and questions to them."""
