"""The command line, the prompt and scripts: thin skins over a `Seat`."""
