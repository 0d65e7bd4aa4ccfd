"""The story reads as prose: no filler, no jargon, and no phrase worn out within a phase."""

import re

import pytest

from projections.story.wording import Wording
from tests.support.random_play import opening, played
from tests.support.story import CAST, phase

FIGHTING_GAMES = ["point-blank", "gangster", "whitehack", "traveller", "d20"]
ELITES = """
hero Joe --player red --str 14 --spd 20 --skill combat=expert --weapon autopistol
add guard --as elite --count 9 --weapon rifle
scene Bank
fight
"""


def sentences(text):
    return re.findall(r"[^.]+\.", text)


def action(table):
    blocks = (block for frame in table.json("story")["frames"] for block in frame["blocks"])
    return " ".join(block["text"] for block in blocks if block["kind"] == "action")


@pytest.mark.parametrize("system", FIGHTING_GAMES)
def test_no_stock_phrase_comes_twice_in_a_phase_of_random_play(given, system, monkeypatch):
    table = played(given, system, 2, 300, skip=("undo", "redo", "rewind", "amend"))
    pick, begin, phases = Wording.pick, Wording.begin_phase, []

    def watched(words, key, fields=(), shape="", optional=False):
        phrase = pick(words, key, fields, shape, optional)
        if phrase and not key.startswith(("shape", "awarded", "body-count")):
            if phrase in phases[-1]:
                # Only a bare statement of fact may recur, and only when no other words are left.
                choice = words._fitting(key, fields, shape)
                assert phrase == choice.plainest
                assert set(choice.phrases) <= set(phases[-1])
                assert not key.startswith(("remark", "lead", "with"))
            phases[-1].append(phrase)
        return phrase

    monkeypatch.setattr(Wording, "pick", watched)
    monkeypatch.setattr(Wording, "begin_phase", lambda words: (phases.append([]), begin(words)))
    table("story --referee")

    used, different = sum(map(len, phases)), sum(len(set(each)) for each in phases)
    assert different > max(10, 0.9 * used)


def test_a_crowded_phase_drops_its_flourishes_and_keeps_its_facts(given):
    shots = "".join(f"shoot guard{n} thug{n} --aim 5 --roll 1 --damage 9\n" for n in range(1, 10))
    told = phase(given(f"add thug --as henchman --count 9{ELITES}{shots}next"))

    for stock in ("careful aim", "the spot", "a bead", "steadies up", "cracks off", "away"):
        assert told.count(stock) <= 1, stock
    assert [f"Guard {n}" in s and f"Thug {n}" in s for n, s in enumerate(sentences(told), 1)] == [
        True
    ] * 9


def test_a_mobs_misses_are_one_sentence_and_its_hit_another(given):
    rolls = (18, 18, "1 --damage 1", 18, 18)
    shots = "".join(
        f"shoot guard{n} joe --shots 1 --mod -10 --roll {roll}\n" for n, roll in enumerate(rolls, 1)
    )

    told = phase(given(ELITES + shots))
    misses, hit = sentences(told)

    assert re.match("Four guards .* Joe", misses)
    assert "guard 3" in hit.lower()


@pytest.mark.parametrize(
    ("system", "miss"),
    [("gangster", "--range 10 --mod -30"), ("whitehack", "--roll 19"), ("traveller", "--roll 1,1")],
)
def test_a_mobs_misses_are_one_sentence_in_every_game(given, system, miss):
    table = given(opening(system, 1).partition("surprise")[0] + "fight")
    while due := table.json("status")["to_act"]:
        table(f"shoot {due[0]} joe {miss}" if due[0].startswith("thug") else f"pass {due[0]}")
        if table.campaign.state.round > 1:
            break

    (told,) = (each for each in sentences(action(table))[1:] if "thug" in each.lower())

    assert re.match(" Three thugs .* Joe", told)


def test_a_miss_is_not_moved_past_a_note_or_merged_with_a_secret_one(given):
    table = given(ELITES + "shoot guard1 joe --roll 19\nnote Smoke.\nshoot guard2 joe --roll 19")
    table("shoot guard3 joe --roll 19 --secret")

    assert re.fullmatch(r"Guard 1[^.]*\. Smoke\. [^.]*Guard 2[^.]*\.", phase(table))
    assert re.search(r"\(Secret\) [^.]*Guard 3", table.prose("story --referee"))


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("point-blank", "fight\nnext\nshoot joe kane --shots 1 --roll 2 --damage 10,9\nnext"),
        ("whitehack", "fight\nshoot joe thug1 --roll 14 --damage 6 --force Now"),
    ],
)
def test_a_hard_hit_is_told_with_no_remark_on_it(given, system, lines):
    _, hit = sentences(action(given(opening(system, 1) + lines)))

    assert "Joe" in hit


def test_a_drawn_contest_is_told_without_the_rules_word_for_it(given):
    table = given(
        CAST + 'cease\ncheck joe str --vs guard --roll 2 --vs-roll 2 --how "leans on the door"'
    )

    assert table.prose("story").count("Joe leans on the door, but gains no ground.") == 1


def test_an_award_of_nothing_is_not_told(given):
    table = given(CAST + "hero Mei --player blue\nhonour award red --cool 2")
    table("honour award blue --flair 0 --effect 0 --why Absent")

    assert table.prose("story").endswith("2 Honour to Joe.")
    assert "Mei 0" not in str(table.json("recap"))


@pytest.mark.parametrize("viewer", ["", "--referee"])
def test_those_who_come_on_together_enter_in_one_sentence(given, viewer):
    table = given("new\nnote Noon\nadd teller --as bystander --count 4\nadd clerk --as bystander")

    assert "four tellers and the clerk" in table(f"story {viewer}").lower()


def test_someone_made_for_later_is_not_told_of_until_they_enter(given):
    table = given("note Noon\nadd Spy --as elite --offstage")

    assert "Spy" not in table("story --referee")
    table("enter spy")
    assert table("story --referee").count("Spy") == 1


def test_a_thing_is_not_among_those_who_enter(given):
    table = given("note Dawn.\nadd porter --as henchman --count 2\nadd lorry --as thing --effect 9")

    assert "wo porters" in action(table)
    assert "lorry" not in action(table)


def test_a_name_with_and_in_it_does_not_change_the_punctuation(given):
    def told(name):
        table = given(f'villain "{name}"\nhero Joe --player red --weapon magnum\nnote Dawn.')
        table.given("check joe str --vs smith --roll 1 --vs-roll 20\ndrop joe")
        return action(table).replace(name, "X")

    assert told("Smith and Son") == told("Smith Junior")
    assert "X and " in told("Smith Junior")


def test_a_note_that_names_a_newcomer_is_their_entrance(given):
    table = given('note Dawn.\nvillain Kane\nnote "Kane kicks the door in."\nvillain Ox\nnote Hm.')

    assert ["Kane" in action(table), "Ox" in action(table)] == [False, True]


def test_a_new_heros_skills_are_not_told_as_practice(given):
    table = given("note Dawn.\nhero Ann --player red\nlearn ann medical=expert")

    assert not re.search("practising|learning", action(table))


def test_awards_that_are_alike_share_a_line(given):
    table = given(CAST + "hero Mei --player blue\nhonour award heroes --cool 2 --why Style")

    assert table.prose("story").endswith("2 Honour each to Mei and Joe: “Style”")


def test_a_wait_of_whole_days_is_told_in_days(given):
    assert "nine days later" in given("note Dawn.\nwait 9d").prose("story")


@pytest.mark.parametrize("answer", ["", "shoot guard2 mei --mod -20 --roll 19\n"])
def test_the_last_foe_is_not_remarked_before_his_own_last_shot(given, answer):
    table = given("hero Mei --player blue --spd 20 --skill combat=expert --weapon magnum")
    table.given("add guard --as elite --count 2 --weapon rifle\nfight")
    table.given("shoot mei guard1 --roll 2 --damage 10,10,9\nnext")
    table.given(f"shoot mei guard2 --roll 2 --damage 10,10,9\n{answer}next")

    remarked = re.search("last of them|left standing|no more to", table.prose("story"))

    assert bool(remarked) != bool(answer)


def test_a_mobs_misses_are_one_sentence_in_the_d20_game(given):
    table = given("new --system d20\nhero Joe --player red --hp 9 --ac 15 --init -20")
    table.given("add orc --count 3 --hp 5 --ac 12 --attack axe:+2:1d8\nnote Dawn.\nfight")
    for _ in range(3):
        table(f"attack {table.json('status')['to_act'][0]} joe --roll 2")

    assert re.search(r"Round 1 Three orcs [^.]* Joe[^.]*\. Body count", table.prose("story"))
