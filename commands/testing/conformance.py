"""The tests that every game must pass, whatever its rules."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

import msgspec
import pytest

from commands.language.help import about
from commands.language.words import split, take_file
from commands.main import CATALOG, run
from commands.seat import Seat
from commands.testing.hosting import Hosted
from commands.testing.random_play import play
from commands.testing.table import Table
from commands.testing.twins import twin_play
from commands.web.panels import panel
from commands.web.table_store import REFEREE, SCREEN
from commands.web.views import PageRenderer
from pb_events import Campaign
from pb_events.commands import Amend
from pb_events.games import load_game
from pb_events.model.field_roles import CHARACTER, has_role, renamed
from pb_events.model.game import character_type
from pb_events.rules.declaring import Lapsed
from pb_events.rules.set_field import settable
from projections.board import board_of
from projections.formatting.command_text import entered
from projections.html.page import sheets_page
from projections.secrets import Lens
from projections.views.sheets import sheet_to_send

MOVES = ("undo", "redo", "rewind", "amend")
SEATS = ("", "red")
STORIES = [f"story --dice --format {f}" for f in ("text", "md", "fountain", "html")]
Given = Callable[[str], Table]


class Conformance:
    """Subclass this in a test file, under a name that begins with Test, and set `system`."""

    system = ""
    """The game's name."""
    sheet = ""
    """Options for `hero` and `add` that make a character who can use the game's verbs."""
    reports: Sequence[str] = ()
    """Lines that use the game's own reading verbs, if it has any."""

    def cast(self) -> str:
        """Return the lines that set the table. An override keeps these names and this alias."""
        return (
            f"hero Joe --player red {self.sheet}\n"
            f"hero Mei --player blue --alias Skunk {self.sheet}\n"
            f"add thug --count 3 {self.sheet}\n"
            f"add guard --hidden {self.sheet}\n"
        )

    def sheet_changes(self) -> list[str]:
        """Return lines that change the sheet of {who}, perhaps to a small number {n}."""
        kind = character_type(load_game(self.system).state)
        blank = kind("", "")
        return [f"set {{who}} {f} {{n}}" for f in settable(kind) if type(getattr(blank, f)) is int]

    def players_lines(self) -> list[str]:
        """Return lines that Joe's player might type, in which {} is anyone's name."""
        lines = ["withdraw joe", "sheet {}", "say joe Hello", "give {} key", "give {} letter"]
        for name, verb in sorted(CATALOG.of(load_game(self.system)).items()):
            if verb.declarable:
                aimed = sum(p.positional and has_role(p.type, CHARACTER) for p in verb.parameters)
                lines.append(f"declare {name} joe" + " {}" * (aimed > 1))
        return lines

    def opening(self, seed: int) -> str:
        return f"new --system {self.system} --seed {seed}\n{self.cast()}\n"

    def played(self, given: Given, seed: int, commands: int = 150) -> Table:
        table = given(self.opening(seed))
        for _ in play(table, seed, commands):
            pass
        return table

    @pytest.fixture
    def given(self, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Given]:
        """Return a function that makes a `Table` from a script, in an empty folder."""
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.delenv("PB_FILE", raising=False)
        with ExitStack() as stack:
            yield lambda script: Table(stack, script)

    def test_undo_and_redo_restore_every_state_exactly(self, given: Given) -> None:
        table = given(self.opening(1))
        states = [table.campaign.at()]
        states += [table.campaign.at() for _, done in play(table, 1, 200, MOVES) if done]

        for state in states[-2::-1]:
            table("undo")
            assert table.campaign.state == state
        for state in states[1:]:
            table("redo")
            assert table.campaign.state == state

    def test_a_refusal_writes_nothing_and_leaves_the_state_as_it_was(self, given: Given) -> None:
        table = given(self.opening(2))
        before, refusals = (len(table.campaign.journal), table.campaign.at()), 0

        for line, done in play(table, 2, 300):
            now = (len(table.campaign.journal), table.campaign.at())
            assert table.campaign.state == now[1], (
                f"Replaying the events of `{line}` gives another state. Its rule must not change "
                "the state itself: emit an event, and make the change in the event's `apply`."
            )
            assert (now != before) == done, line
            before, refusals = now, refusals + (not done)

        assert refusals > 10

    def test_export_and_import_lose_nothing(self, given: Given) -> None:
        table = self.played(given, 3)
        Path("all.jsonl").write_text(table("export"), "utf-8")

        assert run(["import", "all.jsonl"]) == run(["export", "-o", "again.jsonl"]) == 0

        assert Path("again.jsonl").read_text("utf-8") == table("export")
        with Campaign.open("campaign.db") as imported:
            assert imported.state == table.campaign.state

    @pytest.mark.parametrize("seed", range(4))
    def test_every_view_copes_with_random_play(self, given: Given, seed: int) -> None:
        table = self.played(given, seed, 400)
        entries = len(table.campaign.journal)

        assert table.json("verify")["entries"] == entries
        assert table.json("status --no-cache") == table.json("status")
        assert len(table.json("history --all")["entries"]) == entries
        in_force = table.json('sql "select count(*) n from entries"')[0]["n"]
        assert in_force == len(table.json("history")["entries"])
        views = [f"explain {n}" for n in range(1, entries + 1, 2)]
        views += [*STORIES, "story --referee", "replay"]
        views += ["status", "status --players", "history --all", "diff 1"]
        views += [f'sheet "{who}"' for who in table.campaign.state.characters]
        views += self.reports
        assert all(table(view).strip() for view in views)

    @pytest.mark.parametrize("seed", range(3))
    def test_amending_an_entry_to_itself_changes_neither_state_nor_story(
        self, given: Given, seed: int
    ) -> None:
        table = self.played(given, seed, 120)
        state, story = table.campaign.at(), table("story --referee --dice")
        entries = [e for e in table.campaign.history() if not isinstance(e.command, Amend)]
        # Typed again, a line that a scenario passed over is carried out.
        entries = [e for e in entries if e.mode != "skip"]

        for entry in entries[1::7]:
            # Typed again, a declaration that lapsed is refused.
            if Lapsed not in map(type, entry.events):
                table(f"amend {entry.number} -- {entered(entry)}")
            # A secret note before it, and then none, has every later entry decided again.
            table(f"amend {entry.number} --insert -- note Hm --secret")
            table(f"amend {table.json(f'explain {entry.number}')['entry'] - 1} --drop")

            assert table.campaign.state == state, entered(entry)
            assert table("story --referee --dice") == story

    def test_undoing_any_amendment_restores_the_state_exactly(self, given: Given) -> None:
        table = given(self.opening(5))
        before, amendments = table.campaign.at(), 0

        for line, done in play(table, 5, 700):
            if done and line.startswith("amend"):
                table("undo")
                assert table.campaign.state == before, line
                table("redo")
                amendments += 1
            before = table.campaign.at()

        assert amendments > 3

    @pytest.mark.parametrize("seed", range(2))
    def test_every_field_that_holds_a_characters_id_says_so_in_its_type(
        self, given: Given, seed: int
    ) -> None:
        table = given(self.opening(seed))

        def unmarked(value: object, about: str = "") -> Iterator[str]:
            """Yield each field that still names a character once every marked id is blanked."""
            if isinstance(value, msgspec.Struct):
                for name in value.__struct_fields__:
                    yield from unmarked(getattr(value, name), f"{type(value).__name__}.{name}")
            elif isinstance(value, dict | list | tuple | set):
                for part in value.items() if isinstance(value, dict) else value:
                    yield from unmarked(part, about)
            elif value in ("mei", "thug2", "guard1"):
                yield about

        found: set[str] = set()
        for _ in play(table, seed, 300, skip=("set",)):
            for each in (table.campaign.state, table.campaign.timeline.head):
                found.update(unmarked(renamed(each, lambda who: "x")))

        # A group's members have their ids for names, and a refusal may be about anything.
        anything = {"Identity.name", "Character.name", "Overruled.about", "PassedOver.what"}
        assert found - anything == set()

    def test_every_verb_has_help_for_each_parameter_and_an_example_that_parses(
        self, given: Given
    ) -> None:
        table = given(self.opening(0))

        for name, verb in CATALOG.of(table.campaign.game).items():
            page = table(
                f"{name} --help" if name != "new" else f"new --system {self.system} --help"
            )
            texts = about(table.campaign.game, name)
            example = split(texts["example"])
            meant, rest = table.terminal.verb(take_file(example)[1])

            assert all(
                parameter.label in page or parameter.choices for parameter in verb.parameters
            )
            for key in ("summary", *(parameter.name for parameter in verb.parameters)):
                text = "".join(texts.get(key, "").split())
                assert text in "".join(page.split()), (name, key)
            assert max(map(len, page.splitlines())) <= 80
            assert meant.name.startswith(name)
            assert meant.parser.parse(rest) is not None
            assert re.search(rf" {name}(,|$|  )", table("help"), re.MULTILINE)

    @pytest.mark.parametrize("seed", range(2))
    def test_no_view_answer_or_export_tells_apart_tables_that_differ_in_secrets(
        self, given: Given, seed: int
    ) -> None:
        plain, secretive = twins = [given(self.opening(1) + "note Rain") for _ in range(2)]
        random, played = Random(seed), []

        for line, _ in twin_play(plain, secretive, seed, 150, self.sheet_changes()):
            played.append(line)
            for seat in SEATS:
                one, other = (Seat(table.campaign, seat).do("status").data for table in twins)
                assert repr(one) == repr(other), "\n".join(played)
            names = [*plain.json("status --player red")["characters"], "guard"]
            typed = random.choice(self.players_lines()).format(random.choice(names))
            assert answer(plain, typed) == answer(secretive, typed), "\n".join([*played, typed])
            if plain.campaign.state.declared:
                for table in twins:
                    answer(table, "withdraw joe")

        for one, other in zip(*(exports(each, self.reports) for each in twins), strict=True):
            assert one == other, "\n".join(played)
        assert len(played) > 50
        blocks = [
            b for frame in secretive.json("story --referee")["frames"] for b in frame["blocks"]
        ]
        telling = [b for b in blocks if re.search("Treason|Psst|Informing|traitor|mole", b["text"])]
        assert {block.get("secret") for block in telling} == {True}

    def test_every_page_and_panel_is_drawn_and_tells_a_player_no_true_name(
        self, given: Given, tmp_path: Path
    ) -> None:
        table = given(self.opening(6))
        # Mei must stay on stage, under her alias.
        lines = [line for line, done in play(table, 6, 120, ("set", "remove", *MOVES)) if done]
        if table.campaign.game.phases and not table.campaign.state.fighting:
            lines.append("fight")

        with closing(Hosted(tmp_path / "live.db", self.opening(6))) as live:
            live.do(REFEREE, *lines)
            sent = {seat: everything_sent(live, seat) for seat in (REFEREE, SCREEN, "red")}

        assert "<form" in sent[REFEREE]
        assert "Mei" in sent[REFEREE]
        assert "Skunk" in sent["red"]
        assert re.findall(r"(?i)\bmei\b", sent[SCREEN] + sent["red"]) == []


def answer(table: Table, line: str, seat: str = "red") -> object:
    result = Seat(table.campaign, seat).do(line)
    return str(result) if "--format" in line else (str(result), "".join(result.json()))


def exports(table: Table, reports: Sequence[str]) -> list[object]:
    game, state = table.campaign.game, table.campaign.state
    told = [answer(table, line, seat) for line in (*STORIES, "recap", *reports) for seat in SEATS]
    for seat in SEATS:
        lens = Seat(table.campaign, seat).lens()
        cast = board_of(game, state, lens)["characters"]
        told.append("".join(sheets_page([sheet_to_send(game, state, lens, who) for who in cast])))
    # The referee prints a hero's sheet for their player.
    reds = [c.id for c in state.characters.values() if c.player == "red"]
    told.append("".join(sheets_page([sheet_to_send(game, state, Lens(), who) for who in reds])))
    # A browser prints the title of a page of several sheets on each of them.
    sheets = [sheet_to_send(game, state, Lens(), c.id) for c in state.characters.values()]
    told += re.findall("<title>.*", "".join(sheets_page(sheets))) if sheets[1:] else []
    return [*told, table("replay --json --dice")]


def everything_sent(live: Hosted, name: str) -> str:
    """Return a seat's page, and every panel that its buttons lead to, but for others' forms."""
    seat, opened = live.seat(name), set()
    pages = [PageRenderer().view(seat, page=True).page]
    for page in pages:
        for address in map(html.unescape, re.findall(r'data-open="([^"]*)"', page)):
            kind, _, query = address.partition("?")
            is_repeat = "verb=" in query and "who=" in query and "who=joe" not in query
            if address not in opened and not is_repeat:
                opened.add(address)
                drawn = panel(seat, kind, dict(parse_qsl(query)))
                pages += [drawn] if isinstance(drawn, str) else []
    return "".join(pages)
