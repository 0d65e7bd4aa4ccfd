"""The verbs that do more than append one command: each a function, named in `catalog`."""
