import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfolio.dice.find import dice_in


def found(text):
    return [text[start:end] for start, end, _ in dice_in(text)]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("It deals 2d6+1, or 1d3-1.", ["2d6+1", "1d3-1"]),
        ("Sword (d8), D20, d%, d66 and d666", ["d8", "D20", "d%", "d66", "d666"]),
        ("3d6 x 1,000 gp and (1d4+1)×10 sp", ["3d6 x 1,000", "(1d4+1)×10"]),
        ("Hit points 11 (2d8 + 2), 10+1d6, (2d8 +4)", ["2d8 + 2", "10+1d6", "2d8 +4"]),
        ("Roll 2D, or 3D+1, for a 3D map", ["2D", "3D+1"]),
        ("4d6kh3 for each", ["4d6kh3"]),
        ("a 1 in 6 chance, or 2-in-6", ["1 in 6", "2-in-6"]),
        ("1d6 +1 arrows", ["1d6"]),
        ("1d6 – 2 of them flee", ["1d6"]),
        ("1d8/1d10 and d6+STR", ["1d8", "1d10", "d6"]),
        ("You take 3d6! Run.", ["3d6"]),
        ("You take 3d6!", ["3d6"]),
        ("It deals 3d6! damage", ["3d6!"]),
        ("1d6!", ["1d6!"]),
        ("Wait 1d4.then go", ["1d4"]),
    ],
)
def test_dice_are_found_whole(text, dice):
    assert found(text) == dice


@pytest.mark.parametrize(
    "text",
    [
        "R2D2 plays D&D 3.5 in 3D with two d6s",
        "See room D4, area D12 and vitamin D3",
        "It costs 3d, or 2s 6d",
        "https://example.org/d20/1d6 and d20srd.org and token-d6.png",
        "#1d6 #d66 4d6f 0d6 1d0 d1 d9 x_d6_y",
        "3f2a-11d6-4d20-9d12",
        "Born 1 in 1990; chapter 2 in 6; reach 3 in 4 days; 7 in 6",
        "999999d999999",
    ],
)
def test_words_that_look_like_dice_are_left_alone(text):
    assert found(text) == []


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"126dD!+-x( ),.%k", "d6", "2d8", " in "]), max_size=20))
def test_whatever_is_found_has_a_tree_and_no_two_overlap(pieces):
    last = 0
    for start, end, tree in dice_in("".join(pieces)):
        assert last <= start < end and isinstance(json.loads(tree), list)
        last = end


def test_dice_in_code_and_links_are_not_buttons(campaign):
    campaign.write({"content/A.md": "`1d4` [1d6](https://example.org) 1d8"}).build()
    assert campaign.article("players/a.html").count("data-dice") == 1
