"""The verbs of every game, as a standoff has them."""

from commands.seat import Seat
from tests.pb_events.traveller.office import SURPRISE, office


def test_a_placed_range_counts_for_covering_unless_it_is_typed(given):
    table = given(office() + SURPRISE + "place rhino --range medium")

    assert "too far" in table.refuses("cover lois rhino").message
    table.given("cover lois rhino --range close").then("rhino.covered yes")


def test_a_mark_counts_in_attacks_checks_and_morale(given):
    table = given(office() + "mark lois dazed --mod -2\nfight")

    table.given("shoot lois rhino --roll 4,4").then("attack 6")
    table.given("check lois bribery --roll 4,4").then("check 6")
    table.given("morale lois --roll 4,4").then("morale 6")


def test_a_copy_is_unhurt_and_unbound(given):
    table = given(
        office() + "give rhino club\nhurt rhino --deals 14\nbind rhino\nadd Ox --like rhino"
    )

    table.then("ox.stats.end 12", "ox.stats.str 7", "ox.bound no", "ox.weapons club")


def test_a_player_declares_and_both_sides_hit_at_once(given):
    table = given(office() + "fight\ndeclare strike rhino lois --roll 6,6 --damage 6")
    seat = Seat(table.campaign, "red")

    assert "for the referee" in seat.do("declare shoot lois rhino --no-armour").error.message
    assert not seat.do("declare shoot lois rhino --roll 4,4 --damage 6,6").error
    table.given("go").then("rhino.condition unconscious", "lois.stats.end 1")
