"""The play-by-play: events become passages, passages frames of prose, and frames a format."""
