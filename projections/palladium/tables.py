"""A roster has no tables beyond those of every game."""

from projections.sql import Tables

TABLES = Tables({}, lambda event: ())
