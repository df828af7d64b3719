import json
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from hexfolio.dice.odds import odds
from hexfolio.dice.parse import parse


def exact(die):
    return {int(result): Fraction(ways, die.denominator()) for result, ways in die.items()}


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("d%", d(100)),
        ("d66", d(6) * 10 + d(6)),
        ("D666", d(6) * 100 + d(6) * 10 + d(6)),
        ("d44", d(4) * 10 + d(4)),
        ("d066", d(66)),
        ("2D", 2 @ d(6)),
        ("3D-2", 3 @ d(6) - 2),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("2d20kl", d(20).lowest(2, 1)),
        ("2d6x10", (2 @ d(6)) * 10),
        ("3d6 × 1,000", (3 @ d(6)) * 1000),
        ("1d3−1", d(3) - 1),
        ("d6-d4", d(6) - d(4)),
        ("10-2d4*2", 10 - (2 @ d(4)) * 2),
        ("(1d4+1)x1d6", (d(4) + 1) * d(6)),
        ("2d6!", 2 @ d(6).explode(depth=20)),
        ("2d4!kh1", d(4).explode(depth=20).highest(2, 1)),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("2 in 6", d(6) <= 2),
        ("1-in-20", d(20) <= 1),
        ("20d20", 20 @ d(20)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_odds_are_those_that_icepool_gives(text, oracle):
    assert odds(parse(text)).outcomes == exact(oracle)


@settings(max_examples=60)
@given(st.integers(1, 7), st.integers(1, 12), st.integers(1, 7), st.booleans())
def test_keeping_dice_gives_the_odds_that_icepool_gives(count, faces, keep, highest):
    keep = min(keep, count)
    oracle = (d(faces).highest if highest else d(faces).lowest)(count, keep)
    text = f"{count}d{faces}k{'h' if highest else 'l'}{keep}"
    assert odds(parse(text)).outcomes == exact(oracle)


def test_a_chase_is_won_as_often_as_was_worked_out_by_hand():
    margins = [odds(parse(f"2d6-2d6{modifier:+}")) for modifier in range(-2, 3)]
    assert [margin.at_least(0) * 1296 for margin in margins] == [435, 575, 721, 861, 986]
    assert [margin.at_least(3) * 1296 for margin in margins] == [126, 206, 310, 435, 575]


def test_the_best_three_of_four_dice_are_nine_or_less_as_was_worked_out_by_hand():
    assert odds(parse("4d6kh3")).at_most(9) == Fraction(227, 1296)


def test_no_die_shows_half_a_number():
    assert odds(parse("d6")).exactly(Fraction(5, 2)) == 0


def test_json_has_the_mean_and_each_outcome_as_a_fraction(campaign):
    assert json.loads(campaign.run("odds", "2d2", "--json").stdout) == {
        "mean": "3",
        "outcomes": {"2": "1/4", "3": "1/2", "4": "1/4"},
    }


def test_the_chart_has_a_bar_for_each_result(campaign):
    *bars, mean = campaign.run("odds", "2d2+1d2").stdout.splitlines()
    assert [bar.split()[:3] for bar in bars[:2]] == [["3", "12.5%", "1/8"], ["4", "37.5%", "3/8"]]
    assert [bar.count("█") for bar in bars] == [10, 30, 30, 10]
    assert mean == "mean 4.5 (9/2)"


def test_a_chart_of_thousands_of_results_fits_a_screen(campaign):
    *bars, mean = campaign.run("odds", "100d100").stdout.splitlines()
    assert len(bars) < 30
    assert bars[0].split()[0].startswith("100-") and bars[-1].split()[0].endswith("-10000")
    assert mean == "mean 5050"


@pytest.mark.parametrize(
    "text", ["999999d999999", "200d100000", "d100000xd100000", "99d99kh50", "200d100!kh1"]
)
def test_dice_past_a_limit_are_refused_by_name(campaign, text):
    message = campaign.run("odds", text, exits=1).stderr
    assert text in message and "limit" in message
