"""Count the points that players are awarded in a scene, and tell them at its end."""

from collections.abc import Iterator, Sequence

from projections.formatting.lines import series
from projections.story.facts import Block
from projections.story.wording import Wording


class Awards:
    """One scene's awards. Secret ones are counted apart, so that they are told apart."""

    def __init__(self, words: Wording, score: str) -> None:
        self._words, self._score = words, score
        self.totals: dict[str, int] = {}
        """The points awarded to each player, secret or not."""
        self._points: dict[bool, dict[str, int]] = {False: {}, True: {}}
        """Each player's public points under False, and their secret ones under True."""
        self._reasons: dict[tuple[bool, str], list[str]] = {}

    @property
    def any_secret(self) -> bool:
        return bool(self._points[True])

    def add(self, player: str, points: int, reason: str, secret: bool) -> None:
        for totals in (self.totals, self._points[secret]):
            totals[player] = totals.get(player, 0) + points
        if reason:
            self._reasons.setdefault((secret, player), []).append(reason)

    def ranking(self, secret: bool) -> list[tuple[str, int]]:
        """Return the players who were awarded any points, with the points, highest first."""
        awards = [(player, points) for player, points in self._points[secret].items() if points]
        return sorted(awards, key=lambda pair: (-pair[1], pair[0]))

    def told(self, heroes: dict[str, str]) -> Iterator[Block]:
        """Yield a sentence for each award. Heroes with the same points and reasons share one."""
        for secret in (False, True):
            alike: dict[tuple[int, str], list[str]] = {}
            for player, points in self.ranking(secret):
                reasons = "; ".join(self._reasons.get((secret, player), ()))
                alike.setdefault((points, reasons), []).append(heroes.get(player, player))
            for (points, reasons), names in alike.items():
                yield self.sentence(names, points, reasons, secret)

    def sentence(self, heroes: Sequence[str], points: int, reasons: str, secret: bool) -> Block:
        key = f"awarded.{'each.' if heroes[1:] else ''}{'for' if reasons else 'plain'}"
        said = {"hero": series(heroes), "points": str(points), "reasons": reasons}
        return Block("summary", self._words.say(key, score=self._score, **said), secret=secret)
