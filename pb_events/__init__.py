"""The engine of pb, and its Python API. docs/api.md is the guide."""

from pb_events.campaign import Campaign
from pb_events.errors import BadUsage, PbError, Refusal, Unusable
from pb_events.journal.entry import Amendment, Entry
from pb_events.model.command import Request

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
