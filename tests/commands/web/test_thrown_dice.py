"""A thrown face is used for the roll that it was thrown for, or is visibly taken back."""

from collections import Counter
from contextlib import ExitStack, closing
from itertools import count
from random import Random

import pytest

from commands.web.asking import WRONG_FACE
from commands.web.table_store import REFEREE, SCREEN
from pb_events.errors import Cancelled
from pb_events.model.events import TABLE
from pb_events.rules.declaring import Declared
from pb_events.rules.throwing import DieDiscarded, DieThrown
from projections.report import happenings
from tests.support.hosting import Hosted
from tests.support.random_play import opening

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --skill combat=experienced --weapon revolver"
STREET = f"""new --seed street
hero Joe --player red {HERO}
hero Mei --player red {HERO}
hero Sam --player blue {HERO}
add thug --as henchman --count 3 --actions 3
villain Kane {HERO} --hidden
fight
"""


@pytest.fixture
def host(tmp_path):
    names = count()
    with ExitStack() as stack:
        yield lambda script=STREET: stack.enter_context(
            closing(Hosted(tmp_path / f"{next(names)}.db", script))
        )


@pytest.fixture
def table(host):
    """Red has thrown a 3 for Joe's attack, which hits, and is being asked for its damage."""
    table = host()
    table.do("red", "ask on", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go")
    table.do("red", "die 3")
    assert table.asked("red") == "Joe's damage on Thug 1: d10"
    return table


def give(*faces):
    """For a prompt's `ask`. After these faces the referee presses Ctrl-C."""
    left = list(faces)

    def ask(wanted):
        if not left:
            raise Cancelled("Cancelled: nothing was written.")
        return left.pop(0)

    return ask


def fight_in(system, seed):
    ranges = "place heroes,thug,guard --range 5" if system == "gangster" else ""
    return f"{opening(system, seed)}{ranges}\nfight\nask on"


THREE = ("attack", (3,), "table")


@pytest.mark.parametrize("seat", ["red", REFEREE])
def test_a_face_stands_when_the_engine_rolls_the_rest(table, seat):
    table.do(seat, "die --rest")

    attack, damage = table.rolls("joe")
    assert (attack, damage[2], table.rerolls()) == (THREE, "engine", [])


def test_a_go_at_a_terminal_uses_it_and_ends_the_asking(table):
    table.terminal("go")

    assert table.rolls("joe")[0] == THREE
    assert (table.asked(), table.rerolls()) == ("", [])


def test_it_stands_through_a_restart_an_undo_of_the_go_and_a_switch_to_engine_dice(table):
    table.restart()
    table.do("red", "die 7")
    table.do(REFEREE, "undo")
    assert table.rolls("joe") == []
    table.do(REFEREE, "ask off", "go")

    assert table.rolls("joe") == [THREE, ("damage", (7,), "table")]
    assert table.rerolls() == []


def test_it_does_not_outlast_its_fight(table):
    table.do(REFEREE, "undo", "fight")
    assert table.asked() == ""

    table.do("red", "declare shoot joe thug2 --shots 1")
    table.do(REFEREE, "go")
    table.do("red", "die 20")

    assert table.rolls("joe") == [("attack", (20,), "table")]
    (finding,) = table.rerolls()
    assert "the 3 thrown for joe's attack" in finding["text"]


@pytest.mark.parametrize(
    "change",
    [
        "withdraw joe",
        "remove joe",
        "declare shoot joe thug3 --roll 20 --shots 1",
        "amend 8 --drop",
        "cease",
    ],
)
def test_it_goes_with_its_declaration_and_to_no_other_hero(table, change):
    table.do(REFEREE, "declare shoot mei thug2 --shots 1", change)

    assert [finding["open"] for finding in table.rerolls()] == [False]
    if change != "cease":
        assert table.do(REFEREE, "go")["asked"].startswith("Mei's attack")
        table.do("red", "die 19")
        assert THREE not in table.rolls("joe")
        assert table.rolls("mei") == [("attack", (19,), "table")]


def test_a_face_stands_when_another_of_its_group_withdraws(host):
    table = host()
    table.do(REFEREE, "ask on", "declare shoot thug sam --shots 1", "go", "die 19")

    table.do(REFEREE, "withdraw thug2", "die 20")

    faces = [[roll[1] for roll in table.rolls(f"thug{n}")] for n in (1, 2, 3)]
    assert (faces, table.rerolls()) == ([[(19,)], [], [(20,)]], [])


def test_undoing_the_withdrawal_brings_the_face_back(table):
    table.do(REFEREE, "withdraw joe", "undo", "ask off", "go")

    assert (table.rolls("joe")[0], table.rerolls()) == (THREE, [])


@pytest.mark.parametrize(
    "amendment",
    [
        "8 -- declare shoot joe thug1 --shots 1 --how Calmly",
        "7 --insert -- note Rain",
        f"2 -- hero Joseph --player red {HERO}",
    ],
)
def test_it_stands_through_an_amendment(table, amendment):
    table.do(REFEREE, f"amend {amendment}")
    table.do("red", "die 7")

    rolls = table.rolls("joe") + table.rolls("joseph")
    assert (rolls, table.rerolls()) == ([THREE, ("damage", (7,), "table")], [])


def test_a_face_that_is_struck_out_after_the_go_is_no_longer_used(table):
    table.do("red", "die 7")

    table.do(REFEREE, "amend 10 --drop")

    attack, damage = table.rolls("joe")
    assert (attack, damage[2]) == (THREE, "engine")
    assert "the 7 thrown for joe's damage" in table.rerolls()[0]["text"]


def test_the_faces_after_one_that_is_struck_out_keep_their_places(host):
    table = host(STREET.replace("revolver", "smg"))
    table.do(REFEREE, "ask players", "declare shoot joe thug1", "go", "die 1")
    table.do("red", "die 7", "die 4", "die 7", "die 2", "die 5")

    table.do(REFEREE, "amend 12 --drop")

    thrown = [faces[0] if source == "table" else "x" for _, faces, source in table.rolls("joe")]
    assert thrown == [1, 7, 4, "x", 2, 5]


def test_only_the_referee_takes_a_face_back_or_changes_its_declaration(table):
    assert table.order("red", "die --back")[0] == 403
    table.do("red", f"hand {WRONG_FACE}")
    assert table.order(REFEREE, "die --back --who sam")[0] == 422

    table.do(REFEREE, "die --back")

    assert table.table.data.hands == {}
    table.do("red", "die 18")
    assert table.rolls("joe") == [("attack", (18,), "table")]
    (finding,) = table.rerolls()
    assert "discarded the 3 thrown for joe's attack" in finding["text"]
    assert "`undo` that first" in table.order(REFEREE, "die --back")[1]["hint"]


def test_the_journal_alone_keeps_a_player_from_changing_it(table):
    table.table.data.going = None

    for line in ("withdraw joe", "declare shoot joe thug2"):
        assert table.order("red", line)[1]["error"] == "A die has been thrown for that."
    assert table.terminal("die --back").error is None
    table.do("red", "withdraw joe")


def test_a_player_who_has_seen_a_die_cannot_declare_again_after_an_amendment(host):
    table = host()
    table.do("red", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go", "undo", "amend 5 --insert -- note Rain")

    _, refusal = table.order("red", "declare shoot joe thug1 --aim 5")

    assert refusal["error"] == "Dice have been rolled for this phase."


def other_than(face, sides):
    return face % (sides - 1) + 1


def test_a_switch_to_table_dice_after_an_undo_is_on_the_record(host):
    table = host()
    table.do("red", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go")
    _, (seen,), _ = table.rolls("joe")[0]
    table.do(REFEREE, "undo")
    table.do("red", "ask on")
    table.do(REFEREE, "go", f"die {other_than(seen, 20)} --rest")

    assert len(table.rerolls()) == 1


def test_so_is_a_switch_for_the_damage_alone(host):
    table = host()
    table.do("red", "declare shoot joe thug1 --shots 1 --roll 3")
    table.do(REFEREE, "go")
    seen = table.rolls("joe")[1][1][0]
    table.do(REFEREE, "undo", "ask players", "go", f"die {other_than(seen, 10)}")

    assert len(table.rerolls()) == 1


@pytest.mark.parametrize(("again", "found"), [("", 1), ("--roll 19", 0)])
def test_so_is_a_switch_to_the_engine_but_not_a_face_typed_again(host, again, found):
    table = host()
    table.do(REFEREE, "check joe str --roll 20", "undo", f"check joe str {again}")

    assert table.rolls("joe")[0][1] != (20,)
    assert len(table.rerolls()) == found


def test_faces_given_at_the_prompt_stand_when_the_go_is_broken_off_or_undone(host):
    table = host()
    table.do(REFEREE, "declare shoot joe thug1 --shots 1")

    assert "stand for the next `go`" in table.terminal("go", give(3)).error.message
    assert table.terminal("go", give(7)).error is None
    table.do(REFEREE, "undo")
    assert table.terminal("go", give()).error is None

    assert (table.rolls("joe"), table.rerolls()) == ([THREE, ("damage", (7,), "table")], [])


def test_a_face_that_the_prompt_asked_for_and_did_not_keep_is_on_the_record(host):
    table = host()
    table.terminal("shoot joe thug1 --shots 1", give(3))
    assert len(table.rerolls()) == 1

    table.terminal("shoot joe thug1 --shots 1", give(19))
    table.do(REFEREE, "amend 5 --insert -- note Rain", "undo", "undo")
    table.terminal("shoot joe thug1 --shots 1", give(2, 7))

    assert table.rolls("joe")[0][1] == (2,)
    assert len(table.rerolls()) == 2


def test_a_players_roll_has_its_true_source_with_or_without_a_hero(host):
    table = host()
    table.do(REFEREE, "invite green")

    for seat, who in (("blue", "sam"), ("green", "green")):
        for line, source in (("roll d6", "engine"), ("roll d6 --roll 4", "table")):
            (roll,) = table.do(seat, line)["rolls"]
            assert (roll["who"], roll["source"]) == (who, source)


# Twin campaigns


def test_nobody_else_can_tell_which_face_was_thrown(host):
    twins = host(), host()
    for table, face in zip(twins, (2, 9), strict=True):
        table.do("red", "ask on", "declare shoot joe thug1 --shots 1")
        table.do(REFEREE, "go")
        before = [table.view(seat) for seat in ("blue", SCREEN)]
        table.do("red", f"die {face}")
        assert [table.view(seat) for seat in ("blue", SCREEN)] == before

    assert twins[0].view("red") != twins[1].view("red")


SECRETS = [
    "declare check kane stealth --secret",
    "declare check sam awareness --secret",
    "declare shoot kane thug3 --secret",
    "declare shoot kane thug3",
    "note Psst --secret",
]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("whose", ["on", "players"])
def test_a_secret_changes_no_prompt_or_token_while_dice_are_asked_for(host, secret, whose):
    plain, twin = host(), host()

    def both(seat, line, status=200):
        answer = plain.order(seat, line)
        assert (answer, answer[0]) == (twin.order(seat, line), status)
        for viewer in ("red", "blue", SCREEN):
            assert plain.view(viewer) == twin.view(viewer)

    both(REFEREE, f"ask {whose}")
    both("red", "declare shoot mei thug1 --shots 1")
    both(REFEREE, "go")
    token = twin.seat("red").seen()
    twin.do(REFEREE, secret)
    both("blue", "declare shoot sam thug2", 422)
    assert twin.seat("red").seen() == token
    both("red", "die 3")
    twin.do(REFEREE, "undo")
    both("red", "withdraw mei", 422)
    assert twin.asked("red") == "Mei's damage on Thug 1: d10"


@pytest.mark.parametrize("secret", [each for each in SECRETS if "kane" in each])
def test_a_go_that_waits_only_for_a_hidden_die_is_like_no_go_at_all(host, secret):
    plain, twin = host(), host()
    assert twin.do(REFEREE, "ask on", secret, "go")["asked"].startswith("Kane's")
    plain.do(REFEREE, "ask on")

    assert plain.order("red", "die 3") == twin.order("red", "die 3")
    for line in ("declare shoot joe thug2", "withdraw joe", "declare shoot joe thug1 --roll 19"):
        assert plain.do("red", line) == twin.do("red", line)
        assert plain.view("red") == twin.view("red")


@pytest.mark.parametrize("system", ["gangster", "whitehack", "traveller"])
def test_nor_does_a_secret_disturb_a_prompt_in_the_other_games(host, system):
    plain, twin = tables = [host(fight_in(system, 1)) for _ in range(2)]
    for table in tables:
        table.do(REFEREE, "ask players", "declare shoot joe thug1", "declare pass mei,thug,guard")
        assert table.do(REFEREE, "go")["player"] == "red"

    twin.do(REFEREE, "declare shoot guard thug3 --secret --force Ambush")

    assert plain.view("red") == twin.view("red")
    assert twin.do("red", "die 1") == {"face": 1}


# Random play

SEEDS = 3


class Evening:
    """Plays at random, and notes each face with the question that it answered."""

    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)
        self.given = {}
        self.done = Counter()
        self.disturbed = False
        """The referee has changed something since the oldest waiting face was thrown."""

    @property
    def campaign(self):
        return self.table.seat().campaign

    def step(self):
        moves = {self.go: 3, self.declare: 4, self.withdraw: 1, self.undo: 1.5, self.amend: 1.5}
        moves |= {self.restart: 0.5, self.terminal_go: 0.7, self.back: 0.7, self.rest: 0.3}
        if self.table.seat().question:
            moves |= {self.die: 14, self.declare: 1, self.back: 2}
        elif not self.campaign.state.fighting:
            moves = {self.fight: 1}
        (move,) = self.random.choices(list(moves), list(moves.values()))
        self.disturbed &= bool(self.campaign.state.thrown)
        self.disturbed |= move in (self.declare, self.withdraw, self.undo, self.amend, self.back)
        rows = len(self.campaign.journal)
        self.done[move.__name__] += bool(move())
        new = (e for entry in self.campaign.journal.entries(rows + 1) for e in entry.events)
        assert self.disturbed or not any(isinstance(event, DieDiscarded) for event in new)

    def order(self, line, seat=REFEREE):
        return self.table.order(seat, line)[0] == 200

    def fight(self):
        return self.order("fight")

    def go(self):
        campaign = self.campaign
        due = campaign.game.to_act(campaign.state)
        return self.order("go") or self.order(f"pass {due[0]}")

    def declare(self):
        state = self.campaign.state
        due = self.campaign.game.to_act(state)[:3] or ["joe"]
        actor = state.characters[self.random.choice(due)]
        foes = [c.id for c in state.characters.values() if bool(c.player) != bool(actor.player)]
        who = self.random.choice([actor.id, actor.group or actor.id])
        verb = "attack" if self.campaign.game.name == "d20" else "shoot"
        line = f"declare {verb} {who} {self.random.choice(foes)}"
        return self.order(line, actor.player or REFEREE) or self.order(line)

    def withdraw(self):
        declared = self.campaign.state.declared
        return declared and self.order(f"withdraw {self.random.choice(declared).actors[0]}")

    def undo(self):
        line = self.random.choice(["undo", "undo", "redo", "undo --phase"])
        return self.campaign.state.fighting and self.order(line)

    def amend(self):
        recent = [entry for entry in self.campaign.history() if entry.at.phase][-8:]
        entry = self.random.choice(recent or [self.campaign.timeline.head])
        if any(isinstance(event, Declared | DieThrown) for event in entry.events):
            return self.order(f"amend {entry.number} --drop")
        return self.order(f"amend {entry.number} --insert -- note Rain")

    def restart(self):
        asked = self.table.asked()
        self.table.restart()
        assert self.table.asked() == asked
        return True

    def terminal_go(self):
        return not self.table.terminal("go").error

    def back(self):
        return self.order("die --back")

    def rest(self):
        return self.order("die --rest")

    def die(self):
        seat, wanted, _ = self.table.seat().question
        face, campaign = self.random.randint(1, wanted.sides), self.campaign
        roll = campaign.state.position, wanted.who, wanted.purpose, wanted.sides, face
        self.given[len(campaign.journal) + 1] = roll
        assert self.order(f"die {face}", self.random.choice([seat, seat, REFEREE]))
        return True

    def check(self):
        """Returns how many faces were used, and how many taken back."""
        campaign = self.campaign
        state, entries = campaign.state, list(campaign.history())
        in_force = {entry.first_number for entry in entries}
        standing = Counter(roll for number, roll in self.given.items() if number in in_force)
        used, discarded, at = Counter(), Counter(), None
        lost = self.given.keys() - in_force
        for entry in entries:
            for r in entry.rolls if at and at.phase else ():
                thrown = (die[:2] for die in r.each_die() if die[2] == TABLE)
                used.update((at, r.who, r.purpose, *die) for die in thrown)
            for die in (e.die for e in entry.events if isinstance(e, DieDiscarded)):
                discarded[at, die.who, die.purpose, die.sides, die.face] += 1
                report = " ".join(line.text for line in happenings(campaign.game, entry, state))
                assert f"the {die.face} thrown for {die.purpose} is taken back" in report
                lost.add(entry.first_number)
            at = entry.at
        waiting = Counter((at, d.who, d.purpose, d.sides, d.face) for d in state.thrown)
        assert standing == used + discarded + waiting
        return used.total(), lost


@pytest.mark.parametrize("system", ["point-blank", "gangster", "whitehack", "traveller", "d20"])
def test_every_face_is_used_for_its_own_roll_or_visibly_taken_back(host, system):
    done = Counter()
    # A d20 attack has few dice, so a face is seldom waiting to be taken back.
    for seed in range(SEEDS * (2 if system == "d20" else 1)):
        table = host(fight_in(system, seed))
        evening = Evening(table, seed)

        for _ in range(120):
            evening.step()
            used, lost = evening.check()

        assert table.terminal("verify").error is None
        if system == "point-blank":
            journal = evening.campaign.journal
            assert lost <= {journal.entry(each["entry"]).first_number for each in table.rerolls()}
        done += evening.done + Counter(used=used, lost=len(lost))
    moves = {"declare", "die", "back", "withdraw", "undo", "amend", "restart", "terminal_go"}
    assert moves | {"used", "lost"} <= set(done)
