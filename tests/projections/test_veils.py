"""What a secret entry does to a field that players can see."""

import pytest

from pb_events.games import FOLDERS
from tests.support.random_play import opening
from tests.support.serving import ROOT
from tests.support.twins import GIFTS, cast_for

CAST = """
hero Joe --player red --str 14 --spd 20 --edu 12 --exp 17 --skill combat=expert --weapon revolver
villain Kane --str 9 --spd 20 --edu 9 --exp 9 --weapon magnum --weapon none --weapon smg
fight
"""


def kane(table, view="--players"):
    return table.json(f"status {view}")["characters"]["kane"]


@pytest.mark.parametrize(
    "secret",
    [
        "draw kane smg",
        "draw kane smg --off-hand",
        "draw kane grenade --force Sleeve",
        "dodge kane 10",
        "shoot kane joe --roll 20",
        "move kane",
        "surrender kane",
        "drop kane",
        "set kane name Abel",
        "set kane alias Priest",
        "set kane pronouns he/him",
        "set joe spd 5",
    ],
)
@pytest.mark.parametrize("later", ["say kane Hm", "check joe str --free --roll 1"])
def test_the_players_go_on_seeing_the_old_value(given, secret, later):
    plain, table = given(CAST + later), given(f"{CAST}{secret} --secret\n{later}")

    assert table("status --players --json") == plain("status --players --json")
    assert table("status --players --no-cache") == plain("status --players")
    assert table("replay --json") == plain("replay --json")
    assert table.json("status") != plain.json("status")


def test_firing_a_gun_shows_it_and_not_the_one_in_the_other_hand(given):
    table = given(CAST + "draw kane smg --secret\ndraw kane magnum --off-hand --secret")
    table.given("next\ndraw kane grenade --off-hand --secret --force Sleeve")
    assert kane(table)["weapons"] == [{"kind": "magnum", "state": "ready"}]

    table = given(CAST + "draw kane smg --off-hand --secret\nshoot kane joe --roll 19")
    assert kane(table)["weapons"] == [{"kind": "magnum", "state": "ready"}]

    table.given("next\nshoot kane joe --off-hand --roll 15")
    assert [weapon["kind"] for weapon in kane(table)["weapons"]] == ["magnum", "smg"]


def test_a_gun_drawn_in_place_of_another_shows_that_the_other_is_put_away(given):
    table = given(CAST + "draw kane smg --secret\nshoot kane joe --roll 15")

    assert kane(table)["weapons"] == [{"kind": "smg", "state": "ready"}]


@pytest.mark.parametrize(
    ("line", "dodge"),
    [("shoot joe kane --roll 19", 10), ("shoot kane joe --roll 19", 10), ("next", 5), ("cease", 0)],
)
def test_a_dodge_shows_when_it_counts(given, line, dodge):
    assert kane(given(f"{CAST}dodge kane 5\ndodge kane 10 --secret\n{line}"))["dodge"] == dodge


def test_the_end_of_the_fight_ends_a_dodge_that_was_dropped_in_secret(given):
    table = given(CAST + "dodge kane 10\ndodge kane 0 --secret")

    assert (kane(table)["dodge"], kane(table.given("cease"))["dodge"]) == (10, 0)


def test_a_wound_is_plain_to_see_and_a_player_knows_their_own_secrets(given):
    table = given(CAST + "set kane wound minor --secret\ndodge joe 5 --secret")

    dodges = [
        table.json(f"status {view}")["characters"]["joe"]["dodge"]
        for view in ("--players", "--player red")
    ]

    assert (kane(table)["wound"], dodges) == ("minor", [0, 5])


@pytest.mark.parametrize(
    ("system", "secret"),
    [
        ("gangster", "set joe wounds.torso 2"),
        ("whitehack", "set joe hp 3"),
        ("traveller", "cover joe thug2"),
        ("palladium", "set joe sdc 3"),
        ("d20", "set joe hp 3"),
    ],
)
def test_it_is_so_in_every_game(given, system, secret):
    cast = opening(system, 1).replace("cover joe thug", "") + "note Rain\n"

    assert given(f"{cast}{secret} --secret")("status --players --json") == given(cast)(
        "status --players --json"
    )
    assert given(cast + secret)("status --players --json") != given(cast)("status --players --json")


def test_the_case_of_secrets_that_survive_leaving_shows_none_of_them(given):
    script = (ROOT / "replays/cases/secrets-survive-leaving.fight").read_text("utf-8")
    opening_line, *lines = script.splitlines()[1:]
    table, statuses = given(opening_line), []
    for line in lines:
        said = table(line)
        statuses += [said + table(f"{line} --json")] if line.startswith("status") else []

    assert len(statuses) == 2
    for word in ("traitor", "mole", "grenade"):
        assert word not in "".join(statuses)
        assert word in table("status --json")


@pytest.mark.parametrize("system", FOLDERS)
@pytest.mark.parametrize(
    ("who", "then"),
    [
        ("guard", "reveal guard"),
        ("guard", "remove guard\nenter guard"),
        ("mei", "remove mei\nenter mei"),
        ("mei", "remove mei\nscene Later\nenter mei --hidden\nreveal mei"),
        ("mei", "set mei hidden yes\nreveal mei"),
        ("mei", "add Twin --like mei"),
        ("thug", "scene Later\nenter thug"),
        ("thug", "add thug"),
        ("thug", "scene Later\nadd thug --count 2"),
        ("thug", "add punk --like thug1 --hidden\nreveal punk"),
    ],
)
def test_a_secret_stays_with_the_sheet(given, system, who, then):
    cast = cast_for(system)
    secrets = ["mark {who} traitor --mod -2", "set {who} pronouns xe/xem", GIFTS[system]]
    told = "".join(f"{line.format(who=who, n=3)} --secret\n" for line in secrets)
    plain, table = given(cast + then), given(cast + told + then)

    for view in ("status --json", "status --json --no-cache", "replay --json"):
        assert table(f"{view} --player red") == plain(f"{view} --player red")
    assert table("status --json") != plain("status --json")
    table.given("note Again\nundo\namend 2 --insert -- note Before")
    assert table("status --players --json") == plain("status --players --json")


def test_a_player_knows_a_secret_gift_to_their_hero_but_not_a_secret_mark(given):
    table = given(CAST + "give joe grenade --secret\nmark joe cursed --mod -4 --secret")

    for _ in range(2):
        own = table.json("sheet joe --player red")
        assert ([w["kind"] for w in own["weapons"]], own["marks"]) == (["revolver", "grenade"], [])
        assert "cursed" not in table("story --dice --format html --player red")
        table.given("remove joe\nenter joe")

    assert table.given("mark joe cursed --mod -4").json("sheet joe --players")["marks"] == [
        "cursed"
    ]


def test_a_player_knows_what_their_heros_secret_action_did_to_another_sheet(given):
    cast = CAST.replace("fight", "hero Mei --player blue\nfight")
    table = given(cast + "drop kane\npickup joe magnum --from kane --secret")

    for _ in range(2):
        seen = [len(kane(table, f"--player {player}")["weapons"]) for player in ("red", "blue")]
        assert seen == [0, 1]
        table.given("next\nremove kane\nenter kane")


@pytest.mark.parametrize("order", ["{}\nremove kane", "remove kane\n{}"])
def test_a_player_who_is_renamed_knows_what_they_knew(given, order):
    table = given(CAST + "drop kane\npickup joe magnum --from kane --secret\nnext")

    table.given(order.format("rename-player red anna") + "\nenter kane")

    assert [len(kane(table, view)["weapons"]) for view in ("--player anna", "--players")] == [0, 1]


def test_each_player_sees_their_own_part_of_a_groups_secret_roll(given):
    table = given(CAST.replace("fight", "hero Mei --player blue") + "check heroes str --secret")

    def rollers(view):
        frames = table.json(f"story --dice {view}")["frames"]
        return [roll.split(":")[0].split()[-1] for frame in frames for roll in frame["dice"]]

    assert [rollers(view) for view in ("--player red", "--player blue", "")] == [
        ["Joe"],
        ["Mei"],
        [],
    ]


@pytest.mark.parametrize("then", ["drop kane", "give kane rifle", "shoot kane joe --roll 19"])
def test_what_is_done_with_one_weapon_does_not_show_another_given_in_secret(given, then):
    plain, table = given(CAST + then), given(f"{CAST}give kane autopistol --secret\n{then}")

    assert "autopistol" not in table("status --players --json")
    assert kane(table)["weapons"][0] == kane(plain)["weapons"][0]


def test_a_secret_weapon_stays_so_when_one_before_it_is_used_up(given):
    table = given(CAST.replace("magnum", "grenade") + "give kane autopistol --secret")
    assert len(kane(table)["weapons"]) == 1

    table.given("shoot kane joe --roll 19")

    assert (kane(table)["weapons"], len(kane(table, "")["weapons"])) == ([], 2)


@pytest.mark.parametrize("place", range(3))
def test_a_secret_weapon_stays_so_when_others_are_used_up_in_secret(given, place):
    table = given(CAST.replace("--weapon none --weapon smg", "--weapon grenade"))
    thrown = "shoot kane joe --off-hand --roll 19 --secret --force Again"
    again = f"draw kane grenade --off-hand --secret --force Quick\n{thrown}"
    lines = [thrown, f"give kane grenade --secret\nnext\n{again}"]
    lines.insert(place, "give kane autopistol --secret")
    table.given("\n".join(lines))
    assert [weapon["kind"] for weapon in kane(table)["weapons"]] == ["magnum", "grenade"]

    table.given(
        "next\ndraw kane autopistol --off-hand --secret --force Quick\nshoot kane joe --roll 15"
    )

    assert "autopistol" not in table("status --players --json") + table(
        "status --players --no-cache"
    )


def test_someone_who_comes_back_hidden_is_not_in_the_cast_of_the_players_page(given):
    cast = "hero Joe --player red\nadd thug --as henchman\nnote Rain\nscene Later\n"
    plain, table = given(cast + "note Fog"), given(cast + "enter thug --hidden\nnote Fog")

    assert table("story --format html") == plain("story --format html")


def test_someone_hidden_comes_into_view_under_an_alias_given_in_secret(given):
    table = given("villain Kane --hidden\nset kane alias Priest --secret\nreveal kane")

    assert list(table.json("status --players")["characters"]) == ["priest"]


@pytest.mark.parametrize(
    ("secret", "needs"),
    [
        ("mark joe cursed --mod -4", 6),
        ("mark joe blinded --mod -5", 7),
        ("mark joe blinded --mod -5 --for 1p", 12),
        ("unmark joe blinded", 12),
    ],
)
def test_a_secret_mark_counts_but_shows_in_no_number_and_ends_no_open_one(given, secret, needs):
    cast = CAST.replace("--str 14", "--str 12") + "mark joe blinded --mod -2 --for 2p\n"
    plain, table = given(cast), given(f"{cast}{secret} --secret")

    for line in ("next", "check joe str --roll 1", "next"):
        for view in ("status --json", "story --dice"):
            assert table(f"{view} --player red") == plain(f"{view} --player red")
        for each in (plain, table):
            each(line)
        if line.startswith("check"):
            assert table.campaign.timeline.tip.rolls[0].needed == needs

    assert table("story --dice --player red") == plain("story --dice --player red")
    assert table.json("sheet joe --player red")["marks"] == []


@pytest.mark.parametrize("secrecy", ["", "--secret"])
@pytest.mark.parametrize(
    ("secret", "other"), [("sick. Dies at dawn", "sick"), ("sick", "sick. Dies at dawn")]
)
def test_a_secret_mark_is_not_shown_by_one_whose_label_begins_alike(given, secret, other, secrecy):
    table = given(f'{CAST}mark kane "{secret}" --secret\nmark kane "{other}" {secrecy}')

    assert kane(table)["marks"] == ([] if secrecy else [other])
