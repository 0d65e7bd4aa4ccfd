"""Reuses the pieces of HTML that have been drawn before."""

from collections.abc import Callable

import msgspec

_MOST_BYTES = 2**20


class Fragments:
    """A cache of HTML by the values that it was drawn from. It empties itself when it is full.

    An entry leaves most of a page as it was, and much of a page is the same for every player.
    """

    def __init__(self) -> None:
        self._drawn: dict[bytes, str] = {}
        self._bytes = 0

    def get(self, *given: object, caller: Callable[[], str]) -> str:
        """Return what `caller` draws. `given` is the piece's name, and all that it depends on."""
        if (html := self._drawn.get(key := msgspec.json.encode(given))) is None:
            if self._bytes > _MOST_BYTES:
                self._drawn, self._bytes = {}, 0
            self._drawn[key] = html = caller()
            self._bytes += len(key) + len(html)
        return html


cached = Fragments().get
"""A template uses this as `{% call cached(name, values...) %}`."""
