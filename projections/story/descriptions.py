"""Fit a player's description of an action (`--how`) into a sentence, or quote it if unsure."""

import re
from typing import Literal, NamedTuple

_AFTER_A_VERB = (
    "a an the his her their its my both one two it him them himself herself themselves at to for"
    " in on into onto over under through across along around round behind between from off out"
    " up down past with without toward towards against back away aside forward low high left right"
    " and once twice again hard fast straight sideways backwards"
)
_VERB_FIRST = re.compile(
    r"(?:[A-Za-z]+ly )?"
    r"(?!(?i:his|this|its|as|is|was|has|yes|guns|eyes|hands|arms|fists|knees|bullets|always)\b)"
    rf"[A-Za-z][a-z]+s(?:$|,| (?:{_AFTER_A_VERB.replace(' ', '|')}|[a-z]+ly)\b| [A-Z])"
)
_PARTICIPLE_FIRST = re.compile(r"(?!\w*thing|[Dd]uring)[A-Za-z][a-z]{2,}ing\b")
_SPEAKS_FOR_THEMSELVES = re.compile(r"\b(I|[Mm]y|me|[Ww]e|[Oo]ur)\b")
_MORE_THAN_A_CLAUSE = re.compile(r"[.!?…:;“”\"] |[!?…”\"]$")
_OBJECT = r"him|them|her(?=$|[,.]| (?:an?|the|with|in|into|onto|over|through|off|out|down|up)\b)"
"""Matches an object pronoun. Before any other word, "her" is likelier to be a possessive."""
_SUFFERS = re.compile(
    r"(?:goes (?:through|over|down|under|flying)|(?:is|gets) (?:[a-z]+ed|thrown|blown|flung|hit)"
    r"|falls|tumbles|topples|collapses|crumples|staggers|reels)\b(?! (?:up)?on(?:to)?\b)",
    re.IGNORECASE,
)


class OwnWords(NamedTuple):
    shape: Literal["predicate", "opening", "sentence"]
    """For example, in that order: "vaults the bar", "vaulting the bar" and "She vaults it"."""
    text: str
    quoted: bool = False


def own_words(how: str, actor: str, names: set[str]) -> OwnWords:
    """Classify a player's description by its grammar. `names` are the characters in the story."""
    text = how.strip()
    first = text.split(" ")[0].rstrip(",")
    named = any(first == name.split(" ")[0] for name in names)
    clause = text.removesuffix(".")
    if _SPEAKS_FOR_THEMSELVES.search(text):
        return OwnWords("sentence", quotation(text), quoted=True)
    if named or first.lower() in ("he", "she", "they") or re.match(rf"{re.escape(actor)}\b", text):
        return OwnWords("sentence", as_sentence(text))
    if not _MORE_THAN_A_CLAUSE.search(re.sub(r"\b(Mr|Mrs|Ms|Dr)\.", r"\1", clause)):
        if _VERB_FIRST.match(text):
            return OwnWords("predicate", clause[0].lower() + clause[1:])
        if _PARTICIPLE_FIRST.match(text):
            return OwnWords("opening", clause)
    return OwnWords("sentence", quotation(text), quoted=True)


def subject_of_harm(how: str, victim: str) -> Literal["victim", "dealer", "unknown"]:
    """Return whom the words of a harm describe, given the victim's name.

    "Goes through the window" describes the victim, and "kicks him downstairs" the dealer. Most
    words, such as "throws a grenade", could describe either.
    """
    the_victim = rf"(?:(?i:{_OBJECT})\b|(?i:the )?{name_pattern(victim)})"
    if re.match(rf"[A-Za-z]+s (?:at )?{the_victim}", how):
        return "dealer"
    names_victim = re.search(rf"\s{the_victim}", how)
    return "victim" if _SUFFERS.match(how) and not names_victim else "unknown"


def name_pattern(name: str) -> str:
    """Return a regular expression that finds a name, or its last word, in a player's text.

    A very short name must match in case, so that "a" and "go" do not mean A and Go.
    """
    forms = (name, name.rpartition(" ")[2])
    either = "|".join(f"(?{'i' if len(form) > 2 else ''}:{re.escape(form)})" for form in forms)
    return rf"(?<!\w)(?:{either})(?!\w)"


def quotation(how: str) -> str:
    return f"“{as_sentence(how.strip())}”"


def as_sentence(text: str) -> str:
    return text if re.search(r"[.!?…。！？][”\"')]?$", text) else f"{text}."
