"""Covering a prisoner, in a 2d6 game."""
