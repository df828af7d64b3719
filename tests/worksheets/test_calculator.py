"""A worksheet in the wiki: the calculator, the look-up table, and what players get."""

import re

import pytest
from pypdfium2 import PdfDocument

SHEET = "content/Ferry.worksheet.yaml"
FERRY = """
    inputs:
      people: {label: Passengers, from: 1, to: 12, default: 4, print: [1, 4]}
      weather: {label: Weather, choices: {Calm: 1, Storm: 3}}
      night: {label: After dark, checkbox: true, print: [no]}
      cargo: {label: Cargo, from: 0, to: 4, step: 1/3}
    outputs:
      fare: {label: Fare, value: people * weather + 5 * night, unit: sp}
      toll: {label: Toll, value: "(cargo * 3) ~ 'd6 <b onclick=x>coins</b>'", print: false}
"""


@pytest.fixture
def ferry(campaign):
    campaign.write({SHEET: FERRY, "content/River.md": "![[Ferry]]\n\n![[Ferry]]"}).build()
    return campaign


def grid(html):
    rows = re.findall(r"<tr.*?</tr>", html, re.S)
    return [re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S) for row in rows]


def test_the_calculator_follows_each_kind_of_input(ferry, tab):
    tab.goto(ferry.url("players/river.html"))
    first, second = tab.locator(".worksheet-calculator").all()
    fare, toll = first.locator(".worksheet-answer").all()
    assert fare.inner_text() == "4"
    first.get_by_label("Passengers").fill("7")
    first.get_by_label("Storm").check()
    first.get_by_label("After dark").check()
    assert fare.inner_text() == "26"
    first.locator("[type=range]").fill("11")
    assert (first.get_by_label("Passengers").input_value(), fare.inner_text()) == ("12", "41")
    assert second.locator(".worksheet-answer").first.inner_text() == "4"

    first.get_by_label("Cargo").select_option("1⅓")
    toll.get_by_role("button", name="4d6").click()
    assert 4 <= int(toll.locator(".dice-result").inner_text()) <= 24
    assert not toll.locator("[onclick]").count()


@pytest.mark.parametrize("typed", ["13", "2.5", ""])
def test_a_number_out_of_range_gives_no_answer_rather_than_a_wrong_one(ferry, tab, typed):
    tab.goto(ferry.url("players/ferry.html"))
    tab.get_by_label("Passengers").fill(typed)
    assert tab.locator(".worksheet-answer").first.inner_text() == "?"
    assert tab.locator(".worksheet-fault").inner_text()


def test_without_scripts_the_look_up_table_shows_instead(ferry, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(ferry.url("players/ferry.html"))
    assert page.locator(".worksheet table").is_visible()
    assert not page.locator(".worksheet form").is_visible()
    page.close()


def test_the_look_up_table_has_the_values_that_print_picks(ferry):
    article = ferry.article("players/ferry.html")
    assert grid(article) == [
        ["", "Weather"],
        ["Passengers", "Calm", "Storm"],
        ["1", "1", "3"],
        ["4", "4", "12"],
    ]
    assert "After dark: no" in article


def test_many_outputs_of_one_input_run_down_the_side(campaign):
    outputs = "".join(f"  times_{n}: {{value: n * {n}, unit: gp}}\n" for n in range(2, 12))
    campaign.write({SHEET: f"inputs: {{n: {{choices: [1, 5]}}}}\noutputs:\n{outputs}"}).build()
    rows = grid(campaign.article("referee/ferry.html"))
    assert rows[:2] == [["N", "1", "5"], ["Times 2 (gp)", "2", "10"]]


def test_a_lone_output_is_named_once_at_the_head_of_its_column(campaign):
    campaign.write({SHEET: "inputs: {n: {from: 1, to: 20}}\noutputs: {square: n * n}"}).build()
    assert grid(campaign.article("referee/ferry.html"))[:3] == [
        ["N", "Square"],
        ["1", "1"],
        ["2", "4"],
    ]


def test_an_embed_may_ask_for_the_table_alone(campaign):
    campaign.write({SHEET: FERRY, "content/River.md": "![[Ferry|table]]"}).build()
    article = campaign.article("players/river.html")
    assert "<table" in article
    assert "<form" not in article


def test_print_has_the_look_up_table_unless_told_calculator(campaign):
    pages = {
        f"content/{name}.md": f"---\nprint: handout\n---\nAll aboard.\n\n![[Ferry{option}]]"
        for name, option in (("Rates", ""), ("Bare", "|calculator"))
    }
    campaign.write({SHEET: FERRY, **pages}).build("--edition", "players", pdf=True)
    rates, bare = (
        PdfDocument(campaign.out / f"players/print/handouts/{name}.pdf")[0].get_textpage()
        for name in ("rates", "bare")
    )
    assert "4 4 12" in " ".join(rates.get_text_range().split())
    assert "Passengers" not in bare.get_text_range()


def test_a_table_with_no_print_is_thinned_to_a_usable_size(campaign):
    inputs = "".join(f"  {name}: {{from: 1, to: 20}}\n" for name in "abc")
    campaign.write({SHEET: f"inputs:\n{inputs}outputs: {{x: a + b + c}}"}).build()
    cells = campaign.article("referee/ferry.html").count('<td class="worksheet-value"')
    assert 100 < cells <= 600


def test_players_get_no_secret_of_a_table_and_no_formula(campaign):
    campaign.write(
        {
            "content/River.md": "![[Ferry]]",
            "tables/banks.yaml": "rows: ['Reeds %% smugglers %%', 'Mud [!secret] smugglers']",
            SHEET: """
                inputs:
                  bank: {rows: "[[banks]]"}
                  tide: {choices: [Low %% smugglers %%, High]}
                let: {smugglers: bank.result}
                outputs: {found: smugglers}
            """,
        }
    ).build()
    assert "players/river.html" in map("players/{}".format, campaign.holding("Reeds"))
    assert campaign.holding("smugglers") == []


def test_a_public_worksheet_cannot_read_a_secret_table(campaign):
    campaign.write(
        {
            "content/River.md": "![[Ferry]]",
            "tables/banks.yaml": "{secret: true, rows: [Smugglers, Mud]}",
            SHEET: "outputs:\n  found: row('banks', 1).result",
        }
    )
    assert "the worksheet needs secret: true" in campaign.build(exits=1).stderr
