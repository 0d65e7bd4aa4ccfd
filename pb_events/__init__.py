"""The engine of pb, and its Python API. docs/api.md is the guide."""

from pb_events.campaign import Campaign
from pb_events.commands import Request
from pb_events.errors import BadUsage, PbError, Refusal, Unusable
from pb_events.journal.amending import Amendment
from pb_events.journal.entry import Entry

__all__ = [
    "Amendment",
    "BadUsage",
    "Campaign",
    "Entry",
    "PbError",
    "Refusal",
    "Request",
    "Unusable",
]
