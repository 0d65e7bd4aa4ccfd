"""The append-only record of a campaign, and the ways of finding a place in it."""
