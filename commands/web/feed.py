"""The latest of the story, for the phones and the screen."""

from pb_events import Campaign
from projections.secrets import Lens
from projections.story.frames import Frame, latest

PASSAGES = 4


class Feed:
    def __init__(self) -> None:
        self._told: dict[str, tuple[str, list[Frame]]] = {}

    def frames(self, campaign: Campaign, lens: Lens) -> list[Frame]:
        digest = campaign.timeline.head.digest
        if self._told.get(lens.player, ("",))[0] != digest:
            self._told[lens.player] = digest, latest(campaign, lens, PASSAGES)
        return self._told[lens.player][1]
