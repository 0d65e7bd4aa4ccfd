"""The shared narrator needs only this game's wording.toml."""

from projections.story.narrator import Narrator

NARRATOR = Narrator
