"""A `go` that asks the table for dice. Engine dice repeat, so it stops, and is tried again."""

from collections import Counter

from commands.language.words import split
from commands.results import AnyResult, told
from commands.seat import Call
from commands.web.chair import Chair
from commands.web.notebook import REFEREE, Going, Question
from pb_events.errors import Cancelled
from pb_events.model.dice import Wanted
from projections.text.lines import Line
from projections.text.rolls import die_question


class _Asked(Cancelled):
    pass


def go(chair: Chair, line: str, call: Call | None = None) -> AnyResult:
    """Nothing is written, and so no engine die is shown, until the last face is in."""
    campaign, notes = chair.campaign, chair.notes
    going = chair.going or Going(campaign.state.position)
    going.line, going.declared = line, chair.declarations()
    asked: Counter[str] = Counter()

    def ask(wanted: Wanted) -> int | None:
        roller = campaign.state.characters.get(wanted.who)
        seat = roller.player if roller and roller.player and not wanted.secret else REFEREE
        if seat not in notes.throwing or seat in going.excused:
            return None
        # The key goes into a player's token, so it holds nothing of anyone else's.
        series = (
            f"{seat}\t{wanted.who if seat == REFEREE else ''}\t{wanted.purpose}\t{wanted.sides}"
        )
        asked[series] += 1
        if (key := f"{series}\t{asked[series]}") not in going.faces:
            going.question = Question(seat, key, wanted)
            raise _Asked("")
        return going.faces[key]

    chair.ask = ask
    try:
        result = chair.run(call or chair.read(split(line)))
    except _Asked:
        assert going.question
        notes.going = going
        text = question_text(chair)
        whose = None if going.question.seat == REFEREE else going.question.seat
        return told({"asked": text, "player": whose}, Line(f"Waiting for {text}.", "dim"))
    notes.going = None
    return result


def question_text(chair: Chair) -> str:
    """The die that is wanted of this seat, or for the referee of any. Otherwise nothing."""
    question, lens, cast = chair.question, chair.lens(), chair.campaign.state.characters
    if not (question and chair.seat in (REFEREE, question.seat)):
        return ""
    names, wanted = chair.names(), question.wanted

    def name(who: str) -> str:
        seen = who in cast and lens.sees(cast[who])
        return names.named(lens.id_of(cast[who])) if seen else who if lens.referee else "someone"

    # The number needed may count what is withheld from a player.
    return die_question(wanted if lens.referee else wanted._replace(needed=None), name)
