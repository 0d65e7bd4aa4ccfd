"""Split a line into words, allowing for the ways that people type and paste."""

import re
from collections.abc import Sequence

from pb_events import BadUsage, Refusal
from pb_events.model import limits
from pb_events.model.notation import plain_dashes

_TOKEN = r"""(?xs)(?P<space>\s+)
    | (?P<comment>(?<!\S)\#(?!\S).*)
    | "(?P<straight>(?:[^"]|"")*)"
    | [“„”](?P<curly>(?:[^“”]|“[^“”]*”(?=.*”))*)[”“]
    | ["“„”](?P<mixed>[^"”]*)["”]
    | (?P<bare>[^\s"“„”]+)"""
_AUTOCORRECTED = r"^[–—](?=[A-Za-z])"
_LIST = r"[-+0-9xX, ]+"
_NUMBER = r"#[0-9]+(?:-#?[0-9]+)?"
_OPEN_LIST = r"(?:^| )--?[A-Za-z-]+[ =][0-9xX, ]+$"


class Quoted(str):
    """A word that was in quotes, and so is never an option."""


def split(line: str) -> list[str]:
    """Split a line at spaces. Only double quotes group words, and "" inside them is one quote.

    A comment begins with a # that starts the line, or that stands alone.
    """
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A line holds at most {limits.LINE_LENGTH:,} characters.", "Split it up.")
    line = line.lstrip("\ufeff")
    if line.lstrip().startswith("#"):
        return []
    words: list[str] = []
    at, glued = 0, False
    while at < len(line):
        token = re.compile(_TOKEN).match(line, at)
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
            words.append(re.sub(_AUTOCORRECTED, "--", text) if kind == "bare" else Quoted(text))
        glued = True
    return _without_program(words)


def _without_program(words: list[str]) -> list[str]:
    """Drop the shell's $ prompt and the program's name from the front of a pasted line."""
    for pasted in ("$", "pb"):
        if words and words[0].lower() == pasted:
            words = words[1:]
    return words


def inner_command(words: Sequence[str]) -> list[str]:
    """Return the words of a command that another verb takes, which may be quoted as one word."""
    return split(words[0]) if len(words) == 1 else _without_program(list(words))


def join_lists(words: Sequence[str]) -> list[str]:
    """Rejoin a list of dice that a space has split, as in `--roll 17, 5`."""
    joined: list[str] = []
    for word in words:
        before = " ".join(joined[-2:])
        comma = "," in before[-1:] + word[:1]
        if comma and re.search(_OPEN_LIST, before) and re.fullmatch(_LIST, word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def join_numbers(words: Sequence[str], *, prose: bool) -> list[str]:
    """Rejoin a numbered name that a space has split, such as `sentry #2`.

    In a verb that ends in `prose`, a name can only come first or after an option.
    """
    joined: list[str] = []
    for word in words:
        if (
            joined
            and not isinstance(word, Quoted)
            and re.fullmatch(_NUMBER, plain_dashes(word))
            and (not _is_option(joined[-1]) or "=" in joined[-1])
            and (not prose or len(joined) == 1 or any(map(_is_option, joined[-2:])))
        ):
            joined[-1] = type(joined[-1])(f"{joined[-1]} {word}")
        else:
            joined.append(word)
    return joined


def _is_option(word: str) -> bool:
    return word.startswith("-") and not isinstance(word, Quoted)


def with_separator(words: Sequence[str]) -> list[str]:
    """Restore the -- before an inner command, if autocorrection has made it a long dash."""
    for at, word in enumerate(words):
        if word in ("--", "–", "—") and not isinstance(word, Quoted):
            return [*words[:at], "--", *words[at + 1 :]]
    return list(words)


def take_file(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Return the file named with -f, and the other words. Its game decides which verbs exist."""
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
