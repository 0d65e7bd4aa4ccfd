"""The command language, as the command line, the prompt and scripts all speak it."""
