"""Worksheets as files, through the command line."""

import json
from fractions import Fraction

import pytest

BLOWS = """
    title: Blows to fell
    inputs:
      htk: {label: Hits to Kill, from: 1, to: 50, print: [1, 6, 12, 44]}
      damage: {label: Damage, choices: [d4, d6, d8]}
    let:
      blows(h): "0 if h == 0 else 1 + (1 - odds(damage).at_least(h)) * blows(h - 1)"
    outputs:
      mean: {label: Mean blows, value: "blows(htk)", unit: blows}
"""
SHEET = "content/w.worksheet.yaml"


def calc(campaign, *settings):
    return json.loads(campaign.run("calc", "w", *settings, "--json").stdout)


def test_a_recursive_rule_gives_exact_fractions(campaign):
    campaign.write({SHEET: BLOWS})
    assert calc(campaign, "htk=6", "damage=d6") == {"mean": "899/324"}
    assert calc(campaign, "HTK=44", "damage=D8") == {"mean": "5143923/131072"}


def test_calc_prints_labels_and_says_which_defaults_it_took(campaign):
    result = campaign.write({SHEET: BLOWS}).run("calc", "w", "htk=2")
    assert result.stdout == "Mean blows: 1.25 blows\n"
    assert "damage=d4" in result.stderr


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["htk=51"], "Its values are 1, 2, 3, …, 50"),
        (["damge=d6"], "Did you mean damage?"),
        (["htk"], "INPUT=VALUE"),
        (["htk=1", "htk=2"], "given twice"),
    ],
)
def test_a_wrong_call_exits_with_2(campaign, settings, words):
    assert words in campaign.write({SHEET: BLOWS}).run("calc", "w", *settings, exits=2).stderr


def test_every_kind_of_input_reaches_its_formulas(campaign):
    campaign.write(
        {
            "tables/hulls.yaml": """
                key: Hull
                columns: [Crew, "**Daily cost**"]
                rows: {Punt: [2, 1/2], Great cog: [12, "1,200"]}
            """,
            "tables/moods.yaml": "{die: 2d6, rows: {2-6: Sour, 7+: Sweet}}",
            SHEET: """
                inputs:
                  hull: {rows: "[[hulls]]"}
                  mood: {rows: moods}
                  days: {from: 0.5, to: 3, step: 0.5, default: 1.5}
                  sea: {choices: {Calm: 1, Rough: 3}}
                  night: {checkbox: true}
                outputs:
                  cost: hull.daily_cost * days * sea + night
                  big: hull == 'Great cog'
                  crew: row('hulls', hull)['Crew']
                  rolled: row('moods', 4 * sea).result ~ ' ' ~ mood.key
                  bonus: cost if night
            """,
        }
    )
    usual = {"cost": "3/4", "big": False, "crew": "2", "rolled": "Sour 2–6", "bonus": None}
    assert calc(campaign) == usual
    changed = calc(campaign, "hull=great cog", "days=1/2", "sea=Rough", "night=on", "mood=Sweet")
    assert list(changed.values()) == ["1801", True, "12", "Sweet 7+", "1801"]


def test_a_child_of_any_two_parents_can_be_expressed(campaign):
    campaign.write(
        {
            SHEET: """
                inputs:
                  father: {choices: [666, 123]}
                  mother: {choices: [666, 123]}
                  score: {from: 3, to: 18}
                let:
                  die(dice, n): dice // 10 ** n % 10
                  pair(k): odds('d6').exactly(score - die(father, k // 3) - die(mother, k % 3))
                  pairs(k): 0 if k < 0 else pair(k) + pairs(k - 1)
                outputs:
                  chance: pairs(8) / 9
            """
        }
    )
    chances = [calc(campaign, "mother=123", f"score={n}")["chance"] for n in range(8, 16)]
    assert [Fraction(chance) * 18 for chance in chances] == [1, 2, 3, 3, 3, 3, 2, 1]


def test_a_fault_names_the_file_the_line_and_the_inputs(campaign):
    campaign.write(
        {
            SHEET: """
                inputs:
                  gold: {choices: [100, 200]}
                  heirs: {from: -1, to: 4}
                  unused: {checkbox: true}
                let:
                  share(n): gold / n
                outputs:
                  each: share(heirs)
            """
        }
    )
    wanted = f"{SHEET}:6: error: share(0): division by zero, with gold=100, heirs=0\n"
    assert wanted in campaign.run("check", exits=1).stderr


def test_all_the_faults_of_a_file_come_at_once(campaign):
    campaign.write(
        {
            SHEET: """
                inputs:
                  level: {from: 5, to: 1}
                  kind: {choices: [a], checkbox: true}
                  hit dice: {checkbox: true}
                let:
                  Level: "1"
                  f(a, a): "1"
                outputs:
                  a: levle + 1
                  b: 1 +
            """
        }
    )
    found = sorted((line, code) for code, file, line in campaign.problems(exits=1) if file)
    assert found == [
        *[(2, "bad-value"), (3, "bad-value"), (4, "bad-name"), (6, "repeated-key")],
        *[(7, "bad-name"), (9, "unknown-name"), (10, "formula")],
    ]


@pytest.mark.parametrize(
    ("inputs", "formula", "words"),
    [
        ("{a: {from: 1, to: 999999999999}}", "a", "a makes more than 50,000 combinations"),
        ("{a: {from: 1, to: 999}, b: {from: 1, to: 999}}", "a * b", "999 of a × 999 of b"),
        ("{a: {from: 1, to: 9, print: [10]}}", "a", "a has no value 10"),
        ("{a: {choices: [1, 2], default: 3}}", "a", "a has no value 3"),
        ("{a: {from: 1, to: 3}}", "row('t', a).result", "t has no row for 3, with a=3"),
        ("{}", "row('t', 1).reslt", "Did you mean result?"),
        ("{}", "row('lost', 1).result", "no table [[lost]]"),
    ],
)
def test_a_worksheet_that_cannot_be_worked_out_is_an_error(campaign, inputs, formula, words):
    sheet = f'inputs: {inputs}\noutputs: {{x: "{formula}"}}'
    campaign.write({SHEET: sheet, "tables/t.yaml": "rows: [a, b]"})
    assert words in campaign.run("check", exits=1).stderr


def test_an_output_counts_only_the_inputs_that_it_uses(campaign):
    inputs = "".join(f"  n{i}: {{from: 1, to: 100}}\n" for i in range(5))
    campaign.write({SHEET: f"inputs:\n{inputs}outputs: {{a: n0 * 2, b: n4 + 1}}"})
    assert calc(campaign, "n0=7", "n4=100") == {"a": "14", "b": "101"}


def test_a_long_range_may_pick_many_values_for_print(campaign):
    picked = list(range(1000, 20001, 1000))
    sheet = f"inputs: {{gp: {{from: 1, to: 20000, print: {picked}}}}}\noutputs: {{sp: gp * 10}}"
    assert calc(campaign.write({SHEET: sheet}), "gp=19,999") == {"sp": "199990"}


def test_a_changed_table_changes_the_answer(campaign):
    campaign.write({SHEET: "outputs:\n  x: row('t', 1).result", "tables/t.yaml": "rows: [5, 6]"})
    assert calc(campaign) == {"x": "5"}
    assert calc(campaign.write({"tables/t.yaml": "rows: [8, 6]"})) == {"x": "8"}


def test_a_file_from_notepad_reads_the_same(campaign):
    text = BLOWS.replace("inputs", "Inputs").replace("from", "From").replace("\n", "\r\n")
    assert calc(campaign.write({SHEET: text.encode("utf-8-sig")}), "htk=2") == {"mean": "5/4"}
