"""The status bar under the interactive prompt."""

from rich.cells import cell_len, set_cell_size

from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage
from projections.board import card_of
from projections.board_text import to_act_text
from projections.formatting.lines import capital, place, printable
from projections.game_views import views_of
from projections.secrets import Lens


def bar_lines(game: AnyGame, state: AnyStage, width: int) -> list[str]:
    """Return the bar's lines: the heroes' wounds, then the position and who is to act."""
    sheets, heroes = views_of(game).sheets, [c for c in state.characters.values() if c.player]
    hurts = {}
    for hero in heroes:
        card = card_of(sheets, hero, state, Lens())
        brief = sheets.brief(card) if sheets.brief else "".join(sheets.row(card)[-1:])
        hurts[hero.id] = brief if hero.alive else sheets.fate(card)
    who = " | ".join(f"{hero} {hurt or 'unhurt'}" for hero, hurt in hurts.items())
    if cell_len(who) >= width:
        who = " | ".join(f"{hero[:8]} {hurt}" for hero, hurt in hurts.items() if hurt)
    waiting = sorted(game.to_act(state), key=lambda c: game.simultaneous and c not in hurts)
    wanted = to_act_text(waiting, state.decided) if state.fighting else "No fight on."
    where = capital(place(state.position, game.phases, scene=True))
    return [_fitted(printable(f" {line}"), width) for line in (who, f"{where}. {wanted}") if line]


def _fitted(line: str, width: int) -> str:
    return line if cell_len(line) <= width else set_cell_size(line, width - 1) + "…"
