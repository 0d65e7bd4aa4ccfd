"""Attribute point buy. It makes characters, and has no fights."""
