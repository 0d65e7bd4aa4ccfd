"""Point Blank's events, by what they are about."""
