"""From a typed line to words, as people really type and paste them."""

import re
from collections.abc import Sequence

from pb_events import BadUsage, Refusal, limits

_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | (?P<comment>\#.*)
    | "(?P<straight>(?:[^"]|"")*)"
    | [“„”](?P<curly>(?:[^“”]|“[^“”]*”(?=.*”))*)[”“]
    | ["“„”](?P<mixed>[^"”]*)["”]
    | (?P<bare>[^\s"“„”\#]+)""",
    re.VERBOSE | re.DOTALL,
)
_AUTOCORRECTED = re.compile(r"^[–—](?=[A-Za-z]|$)")
_LIST = re.compile(r"[-+0-9xX, ]+")
_OPEN_LIST = re.compile(r"(?:^| )--?[A-Za-z-]+[ =][0-9xX, ]+$")


class Quoted(str):
    """A word that was in quotes, and so is never an option."""


def split(line: str) -> list[str]:
    """Only double quotes group words. Inside straight ones, two make one."""
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A line holds at most {limits.LINE_LENGTH:,} characters.", "Split it up.")
    line = line.lstrip("\ufeff")
    words: list[str] = []
    at, glued = 0, False
    while at < len(line):
        token = _TOKEN.match(line, at)
        if token is None:
            raise BadUsage(
                "A quotation is not closed.", 'End it with ". Write "" for one within it.'
            )
        at, kind = token.end(), token.lastgroup or ""
        if kind in ("space", "comment"):
            glued = False
            continue
        text = token[kind].replace('""', '"') if kind == "straight" else token[kind]
        if glued:
            words[-1] = type(words[-1])(words[-1] + text)
        else:
            words.append(_AUTOCORRECTED.sub("--", text) if kind == "bare" else Quoted(text))
        glued = True
    return without_program(words)


def without_program(words: list[str]) -> list[str]:
    """A pasted line may still have the shell's prompt and `pb` in front."""
    for pasted in ("$", "pb"):
        if words and words[0].lower() == pasted:
            words = words[1:]
    return words


def join_lists(words: Sequence[str]) -> list[str]:
    """`--roll 17, 5` is one list, though the space made it two words."""
    joined: list[str] = []
    for word in words:
        before = " ".join(joined[-2:])
        if _OPEN_LIST.search(before) and _LIST.fullmatch(word) and "," in before[-1] + word[0]:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def take_file(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """The campaign named with -f, and the other words. The verbs depend on its game."""
    words = list(arguments)
    for at, word in enumerate(words):
        if word == "--":
            break
        if isinstance(word, Quoted):
            continue
        if word == "--file=":
            raise BadUsage("--file needs a file.", "Try `pb -f tonight.db status`.")
        if word.startswith("--file="):
            return word.removeprefix("--file="), words[:at] + words[at + 1 :]
        if word in ("-f", "--file"):
            if not "".join(words[at + 1 : at + 2]):
                raise BadUsage(f"{word} needs a file.", "Try `pb -f tonight.db status`.")
            return words[at + 1], words[:at] + words[at + 2 :]
    return None, words
