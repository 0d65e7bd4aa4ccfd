"""In random play, every thrown face is used for its own roll or is visibly taken back."""

from collections import Counter
from random import Random

import pytest

from commands.web.table_store import REFEREE
from pb_events.model.events import TABLE
from pb_events.rules.declaring import Declared
from pb_events.rules.throwing import DieDiscarded, DieThrown
from projections.report import happenings
from tests.support.thrown_dice import fight_in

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
