"""The one list of games. Each is a subfolder of that name in all three packages."""

from importlib import import_module
from typing import Any

from pb_events.errors import BadUsage
from pb_events.model.game import Game
from pb_events.model.names import suggest

DEFAULT = "point-blank"
FOLDERS = {
    "point-blank": "point_blank",
    "gangster": "gangster",
    "whitehack": "whitehack",
    "traveller": "traveller",
    "palladium": "palladium",
}


def part_of(system: str, package: str, module: str) -> Any:
    """Import one module of one game, and no other game."""
    if system not in FOLDERS:
        raise BadUsage(f"There is no game called {system!r}.", suggest(system, FOLDERS))
    return import_module(f"{package}.{FOLDERS[system]}.{module}")


def load_game(system: str) -> Game[Any]:
    game: Game[Any] = part_of(system, "pb_events", "game").GAME
    return game
