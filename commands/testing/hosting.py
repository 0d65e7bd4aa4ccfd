"""A live table in this process, with no server, for tests that take many turns."""

import json
from pathlib import Path
from typing import Any

from commands.main import run
from commands.web.replies import Reply
from commands.web.submissions import Submission, submit
from commands.web.table import Table
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE
from commands.web.verbs import CATALOG


class Hosted:
    def __init__(self, path: Path, script: str) -> None:
        first, *rest = filter(None, script.splitlines())
        assert run(["-f", str(path), *first.split()]) == 0
        self.path, self.table = path, Table(path, CATALOG)
        self.do(REFEREE, *rest)

    def close(self) -> None:
        self.table.close()

    def seat(self, seat: str = REFEREE) -> TableSeat:
        self.table.refresh()
        return TableSeat(self.table, seat)

    def order(self, seat: str, line: str, **more: Any) -> tuple[int, Any]:
        """Submit a line from a seat, and return the reply's status and JSON."""
        reply = submit(self.table, seat, Submission(line, **more), "json")
        assert isinstance(reply, Reply), f"`{line}` needs a server's worker process."
        return reply.status, json.loads(reply.body)

    def do(self, seat: str, *lines: str) -> Any:
        """Submit lines that must succeed, and return the last reply's JSON."""
        body = None
        for line in lines:
            status, body = self.order(seat, line)
            assert status == 200, (line, body)
        return body
