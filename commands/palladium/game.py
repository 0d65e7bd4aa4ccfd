"""Point buy adds nothing beyond its commands."""

from commands.language.catalog import Extras

EXTRAS = Extras()
