"""`set`, on the fields from which others follow."""

JOE = "hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17\n"


def test_actions_set_for_the_wounded_last_only_as_long_as_the_wound(given):
    table = given(JOE + "set joe wound serious\nset joe actions 3")

    table.then("joe.actions 3")
    table.given("set joe wound none").then("joe.actions 3")


def test_a_hero_can_change_hands_and_the_honour_does_not(given):
    table = given(JOE + "honour award red --cool 2\nset joe player Blue")

    table.then("joe.player blue", "red.honour 2", "blue.honour 0")


def test_a_crisis_set_by_hand_can_be_rolled_without_a_wound(given):
    table = given(JOE + "set joe crisis_in 0\ncrisis joe --roll 14")

    table.then("needed 14", "joe.crisis_in null", "joe.alive true")


def test_hospital_is_set_as_the_status_shows_it(given):
    table = given(JOE + "set joe wound serious\nset joe hospital yes")

    table.then("joe.hospital true", "joe.crisis_in null")
    table.given("set joe hospital no").then("joe.hospital false")
