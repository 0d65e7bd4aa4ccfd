"""Write a sentence for each action that is not an attack, and group sentences into paragraphs."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from projections.formatting.lines import capital, series
from projections.story.cast import Cast
from projections.story.descriptions import OwnWords, own_words, quotation
from projections.story.facts import ActionFact, Block, Names
from projections.story.wording import PLURAL, SINGULAR, Phrase, Wording

_SENTENCES = 3
"""A paragraph with this many sentences ends before the next fact."""
_PREDICATES = 3


class Clause(NamedTuple):
    text: str
    compound: bool
    """Whether it has several parts or lists several people, and so could run into its neighbour."""


class Writer:
    """Writes the paragraphs of one phase, or of one stretch between fights."""

    def __init__(self, words: Wording, cast: Cast) -> None:
        self.words, self.cast = words, cast
        self._blocks: list[Block] = []
        self._paragraph: list[str] = []
        self._secret = False
        self._subject: Names = ()
        self._others: Iterable[str] = ()

    def finished(self) -> list[Block]:
        self._break()
        return self._blocks

    def block(self, block: Block) -> None:
        self._break()
        self._blocks.append(block)

    def next_fact(self, secret: bool, follows: bool = False) -> None:
        """Start a new paragraph if this one is full, or if secrecy changes.

        A fact that `follows` from the last may make the paragraph one sentence longer.
        """
        if secret != self._secret or len(self._paragraph) >= _SENTENCES + follows:
            self._break()
        self._secret = secret

    def sentence(self, text: str, subject: Names = (), others: Iterable[str] = ()) -> None:
        self._paragraph.append(capital(text))
        self._subject, self._others = subject, others

    def _break(self) -> None:
        if self._paragraph:
            self._blocks.append(Block("action", " ".join(self._paragraph), secret=self._secret))
        self._paragraph, self._subject = [], ()

    def subject(self, who: Names) -> str:
        """Return a sentence's subject: a pronoun if it is unambiguous, or else the names."""
        cast = self.cast
        if who == self._subject and len(who) == 1 and (pronoun := cast.pronoun(who[0])):
            rivals = (cast.pronoun(other) for other in self._others if other != who[0])
            if pronoun not in rivals:
                return pronoun
        return cast.names(who)

    def in_own_words(self, how: str, who: Names, alone: bool = False) -> OwnWords:
        """Classify a player's description, and write it at once if it is a whole sentence.

        A quotation that stands `alone` is prefixed with the character's name.
        """
        cast = self.cast
        own = own_words(how, cast.names(who), self._known_names())
        if own.shape == "predicate" and who[1:]:
            own = OwnWords("sentence", f"Each of {cast.names(who)} {own.text}.")
        if own.shape == "sentence":
            whose = f"{cast.names(who)}: " if alone and own.quoted else ""
            self.sentence(whose + own.text)
        return own

    def _known_names(self) -> set[str]:
        return {figure.name for figure in self.cast.figures.values()}

    def deeds(self, deeds: Sequence[ActionFact], follows: bool = False) -> None:
        """Write sentences for a run of actions, joining those that have the same subject."""
        at = 0
        while at < len(deeds):
            if not follows:
                deed = deeds[at]
                same_entry = at > 0 and deeds[at - 1].entry == deed.entry
                self.next_fact(deed.secret, follows=same_entry or not deed.who)
            at += self._told(deeds[at], deeds[at + 1 : at + _PREDICATES])

    def _told(self, deed: ActionFact, coming: Sequence[ActionFact]) -> int:
        """Write one sentence for an action and any that can join it. Return how many it tells."""
        if deed.key == "quoted":
            own = own_words(deed.how, self.cast.names(deed.who), self._known_names())
            self.sentence(own.text if own.shape == "sentence" else quotation(deed.how))
            return 1
        if deed.how:
            self._described(deed)
            return 1
        coming = _joinable(deed, coming)
        same = _leading(coming, deed.who)
        phrase = self._pick(deed, "predicate") if same else None
        if not (phrase := phrase or self._pick(deed)):
            return 1
        others = [who for names in deed.others.values() for who in names]
        clause = self._filled(phrase, deed)
        text = clause.text
        if not phrase.predicate:
            self.sentence(text, (), others)
            return 1
        if same:
            more = self.predicates(same)
            text = clauses([clause, *more])
            others += [who for ids in same[0].others.values() for who in ids]
        elif more := self.predicates(_leading(coming, deed.others.get(phrase.ends_in))):
            text = f"{text}, who {clauses(more)}"
        whole = "" if deed.key == "appeared" else self.cast.whole_group(deed.who)
        self.sentence(f"{whole or self.subject(deed.who)} {text}.", deed.who, others)
        return 1 + len(more)

    def _described(self, deed: ActionFact) -> None:
        """Write an action in its player's own words, and add only its outcome."""
        own = self.in_own_words(deed.how, deed.who, alone=deed.key == "acted")
        outcome = f"after-how.{deed.key}"
        if outcome not in self.words and deed.key.partition(".")[0] in self.words.tags("tests"):
            outcome = f"after-how.{deed.key.rpartition('.')[2]}"
        enough = own.shape == "predicate" and deed.key.partition(".")[0] in self.words.tags("moves")
        key = outcome if outcome in self.words else "" if enough else deed.key
        came = ActionFact(key, deed.who, deed.words, deed.others)
        phrase = self._pick(came, "predicate")
        text = self._filled(phrase, came).text if phrase else ""
        subject = self.subject(deed.who)
        if own.shape == "predicate":
            text = text and f", {'but' if deed.failed else 'and'} {text}"
            self.sentence(f"{subject} {own.text}{text}.", deed.who)
        elif text:
            opening = f"{own.text}, " if own.shape == "opening" else ""
            self.sentence(f"{opening}{subject} {text}.", deed.who)
        elif own.shape == "opening":
            self.sentence(f"{subject} {'are' if deed.who[1:] else 'is'} {own.text}.", deed.who)

    def predicates(self, deeds: Sequence[ActionFact]) -> list[Clause]:
        """Return a predicate for each action, stopping at the first whose phrases have none."""
        found = []
        for deed in deeds:
            if not (phrase := self._pick(deed, "predicate")):
                break
            found.append(self._filled(phrase, deed))
        return found

    def _pick(self, deed: ActionFact, shape: str = "") -> Phrase | None:
        fields = ("own", *deed.words, *deed.others)
        if deed.who:
            fields += ("who",)
        if "weapon" in deed.words:
            fields += ("a_weapon", "own_weapon")
        return self.words.pick(deed.key, fields, shape, optional=deed.optional)

    def _filled(self, phrase: Phrase, deed: ActionFact) -> Clause:
        cast = self.cast
        text, compound = phrase.forms[PLURAL if deed.who[1:] else SINGULAR], phrase.compound
        if "{" in text:
            words = deed.words | cast.about(deed.who, deed.words.get("weapon", ""))
            for name, ids in (("who", deed.who), *deed.others.items()):
                if name in phrase.fields:
                    words[name] = cast.names(ids)
                    compound |= name != "who" and len(ids) > 1
            text = text.format_map(words)
        if phrase.predicate and (despite := deed.words.get("despite")):
            return Clause(f"{text}, despite {despite}", True)
        return Clause(text, compound)


def clauses(predicates: Sequence[Clause]) -> str:
    """Join predicates as "A, B and C", with a comma before "and" if they could be misread."""
    texts = [each.text for each in predicates]
    if texts[1:] and any(each.compound for each in predicates):
        return f"{', '.join(texts[:-1])}, and {texts[-1]}"
    return series(texts)


def _joinable(deed: ActionFact, coming: Sequence[ActionFact]) -> Sequence[ActionFact]:
    """Return the leading actions of `coming` that can share a sentence with `deed`.

    They must name nobody twice, have no player's description, and be equally secret.
    """
    for count, other in enumerate(coming):
        apart = other.entry != deed.entry and count
        names_again = other.others and (count or deed.others)
        if apart or names_again or other.how or other.secret != deed.secret:
            return coming[:count]
    return coming


def _leading(deeds: Sequence[ActionFact], who: Names | None) -> Sequence[ActionFact]:
    return list(takewhile(lambda deed: deed.who == who, deeds)) if who and deeds else ()
