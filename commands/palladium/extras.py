"""Point buy adds nothing beyond its commands."""

from commands.catalog import Extras

EXTRAS = Extras()
