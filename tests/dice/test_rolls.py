from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfolio.chance import Chance
from hexfolio.dice.odds import odds
from hexfolio.dice.parse import parse
from hexfolio.dice.roll import roll
from hexfolio.dice.tree import BadDice, bounds


@pytest.mark.parametrize("text", ["2d6+1", "d66", "4d6kh3", "3d6kl2", "d4!", "2 in 6", "d6xd4"])
def test_rolls_follow_the_exact_odds(text):
    dice, chance, count = parse(text), Chance(text), 5000
    seen, shares = Counter(roll(dice, chance) for _ in range(count)), odds(dice).outcomes
    assert set(seen) <= set(shares)
    for result, share in shares.items():
        assert abs(seen[result] - count * share) < 5 * (count * share) ** 0.5 + 2


def test_a_seed_gives_these_rolls_for_good(campaign):
    assert campaign.run("roll", "3d6", "-n", 6, "--seed", 7).stdout.split() == [
        "5",
        "14",
        "14",
        "11",
        "14",
        "9",
    ]
    assert campaign.run("roll", "d66", "-n", 3, "--seed", "toad").stdout.split() == [
        "35",
        "26",
        "34",
    ]


def test_without_a_seed_the_rolls_differ(campaign):
    assert len({campaign.run("roll", "d100", "-n", 20).stdout for _ in range(2)}) == 2


def test_a_chance_is_answered_with_yes_or_no(campaign):
    assert set(campaign.run("roll", "3 in 6", "-n", 50, "--seed", 1).stdout.split()) == {
        "yes",
        "no",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6+", "ends too soon"),
        ("1d0", "needs a face"),
        ("0d6", "rolls no dice"),
        ("2d6kh3", "keep from 1 to 2"),
        ("1d1!", "cannot explode"),
        ("2d66", "read as digits"),
        ("1d6/2", "/2 is not understood"),
        ("7 in 6", "from 1 to 6"),
        ("999999d999999", "999999d999999 rolls more than 200 dice"),
        ("1d6" + "x1000" * 6, "15 digits"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(campaign, text, cause):
    assert cause in campaign.run("roll", text, exits=1).stderr


@settings(max_examples=400)
@given(st.text("0123466dDdkhl!%F+-x*() in,İ²", max_size=14) | st.text(max_size=300))
def test_any_text_is_dice_within_their_bounds_or_is_refused(text):
    with suppress(BadDice):
        low, high = bounds(dice := parse(text))
        assert low <= roll(dice, Chance(0)) <= high
