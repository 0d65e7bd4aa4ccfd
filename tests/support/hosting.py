"""A live table in this process, with what our own tests ask of it."""

import json

from commands.seat import Seat
from commands.testing import hosting
from commands.web.table import Table
from commands.web.table_store import REFEREE
from commands.web.verbs import CATALOG
from commands.web.views import PageRenderer


class Hosted(hosting.Hosted):
    def restart(self):
        self.close()
        self.table = Table(self.path, CATALOG)

    def terminal(self, line, ask=None):
        """Return the result of a line from another writer."""
        with Seat(self.path) as seat:
            seat.ask = ask
            return seat.do(line)

    def view(self, seat):
        """Return all that is sent to a seat's page."""
        return PageRenderer().view(self.seat(seat))

    def asked(self, seat=REFEREE):
        return self.seat(seat).question_text()

    def rolls(self, who):
        """Return the purpose, faces and source of each of their rolls in force."""
        entries = self.seat().campaign.history()
        return [(r.purpose, r.faces, r.source) for e in entries for r in e.rolls if r.who == who]

    def rerolls(self):
        findings = json.loads("".join(self.terminal("honour audit").json()))["findings"]
        return [finding for finding in findings if finding["kind"] == "reroll"]
