"""The table's stated limits. docs/table.md lists them."""

BODY_BYTES = 32 * 2**10
BODY_SECONDS = 10
ID_LENGTH = 200
REMEMBERED_IDS = 1_000
"""For each seat."""
REMEMBERED_BYTES = 256 * 2**10
"""Of the answer to a long read."""
BURST = 300
PER_SECOND = 30
"""Requests from one seat. The referee has ten times both."""
SEAT_STREAMS = 64
STREAMS = 200
PLAYERS = 100
ERRAND_SECONDS = 600
