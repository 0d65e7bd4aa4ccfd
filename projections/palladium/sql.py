"""A roster has no tables beyond those of every game."""

from projections.sql.cache import Tables

TABLES = Tables({}, lambda event: ())
