import re

from press.readback import Pdf, build, printed, prose

TREASURE = "title: Treasure\ncolumns: [Thing, Worth]\nrows:\n" + "".join(
    f"  - [Bauble{n}x, {n}0 gp]\n" for n in range(1, 11)
)


def table_of(name, rows):
    return f"title: {name}\nrows:\n" + "".join(f"  - {name}{n}x of old oak\n" for n in range(rows))


def test_tables_are_packed_each_whole_with_a_d100_on_one_page(campaign):
    sizes = {"Floors": 100, "Ales": 20, "Boats": 30, "Cats": 6, "Doors": 20, "Eels": 30}
    files = {f"tables/{name}.yaml": table_of(name, rows) for name, rows in sizes.items()}
    files["content/Inn.md"] = "## Songs\n\n| d2 | Song |\n|-|-|\n| 1 | Shanty |\n| 2 | Dirge |"
    files["campaign.yaml"] = "paper: letter"
    files["content/Zine.md"] = "---\nprint: zine\n---\nHi."
    build(campaign, files, "referee")
    tables = printed(campaign, "handouts/tables-referee", "referee")
    assert (tables.size(), len(tables)) == ((216, 279), 2)
    for name, rows in sizes.items():
        [page] = tables.pages_with(name)
        assert sorted(map(int, re.findall(rf"{name}(\d+)x", tables.pages[page - 1]))) == [
            *range(rows)
        ]
    assert "Shanty" in tables.text


def test_a_handout_a_screen_and_cards_each_get_a_pdf(campaign):
    files = {
        "content/Zine.md": "---\nprint: zine\n---\nHi.",
        "content/Letter.md": "---\nprint: handout\n---\nDear friend.\n\n![[treasure|roll 5]]",
        "content/Screen.md": "---\nprint: screen\n---\n## Morale\n\nFlee.\n\n![[treasure]]",
        "content/Deck.md": "---\nprint: cards\n---\n![[treasure]]",
        "tables/treasure.yaml": TREASURE,
    }
    campaign.write(files).build(pdf=True)
    letter = printed(campaign, "handouts/letter")
    assert (letter.size(), len(letter)) == ((210, 297), 1)
    rolled = re.findall(r"Bauble\d+x", letter.text)
    assert len(rolled) == 5
    assert rolled == re.findall(r"Bauble\d+x", campaign.text("players/letter.html"))

    screen = printed(campaign, "handouts/screen-referee", "referee")
    assert screen.size() == (297, 210)
    assert re.search("Morale Flee.*Bauble10x", screen.text)
    assert not [name for name in campaign.files("players") if "screen" in name]

    deck = printed(campaign, "handouts/deck")
    assert len(deck) == 2
    middle = deck.text_in(1, 0.36, 0.37, 0.64, 0.63)
    assert re.findall(r"Bauble\d+x|\d+ gp", middle) == ["Bauble5x", "50 gp"]
    assert deck.clear_edge(1) >= 5


def test_export_makes_a_handout_of_any_one_thing(campaign):
    files = {
        "tables/treasure.yaml": TREASURE,
        "content/Coast.hexmap.yaml": "hexes:\n  0101: {terrain: swamp, name: Eelmouth, known: Wet}",
        "content/Plan.md": "---\ndraft: true\n---\nUnripe.",
    }
    campaign.write(files)
    for name, words in (("treasure", "Bauble10x"), ("Coast", "Eelmouth")):
        campaign.run("export", name, "--to", "pdf", "--out", f"{name}.pdf")
        assert words in Pdf(campaign.root / f"{name}.pdf").text
    refused = campaign.run(
        "export", "Plan", "--to", "pdf", "--out", "x.pdf", "--edition", "referee", exits=1
    )
    assert "Plan is a draft or private" in refused.stderr


def onesheet(body):
    return {
        "content/Zine.md": "---\nprint: zine\n---\nHi.",
        "content/Pocket.md": f"---\nprint: onesheet\n---\n{body}",
    }


def test_a_onesheet_has_its_panels_where_the_folds_need_them(campaign):
    said = build(
        campaign, onesheet("\n\n%% pagebreak %%\n\n".join(f"Panel{n}" for n in range(2, 9)))
    )
    sheet = printed(campaign, "pocket")
    assert "warning" not in said
    assert (sheet.size(), len(sheet)) == ((297, 210), 1)
    panels = [
        sheet.text_in(1, x / 4, y / 2, (x + 1) / 4, (y + 1) / 2) for y in (0, 1) for x in range(4)
    ]
    assert [re.search(r"(?<=Panel)\d|POCKET", text)[0] for text in panels] == [*"5432678", "POCKET"]
    # In the upper row a panel's first line is at its foot.
    assert "Panel5" in sheet.text_in(1, 0, 0.4, 0.25, 0.5)
    assert sheet.clear_edge(1) >= 5


def test_too_much_for_one_sheet_says_how_much_and_loses_nothing(campaign):
    said = build(campaign, onesheet(prose("w", 1300)))
    sheet = printed(campaign, "pocket")
    over = len(re.findall(r"w\d+x", sheet.pages[1]))
    guess = int(
        re.search(r"Pocket.md:2: warning: too much for one sheet.* about (\d+) words", said)[1]
    )
    assert 0.7 * over < guess < 1.4 * over
    assert len(set(re.findall(r"w\d+x", sheet.text))) == 1300


def test_a_card_with_far_too_much_on_it_is_reported_and_keeps_to_its_place(campaign):
    deck = f"---\nprint: cards\n---\n| d2 | x |\n|-|-|\n| 1 | Short |\n| 2 | {'word ' * 600}End |"
    campaign.write({"content/Deck.md": deck})
    said = campaign.run("export", "Deck", "--to", "pdf", "--out", "deck.pdf").stderr
    assert "Deck.md:7: warning: this is too tall" in said
    assert "End" in Pdf(campaign.root / "deck.pdf").text_in(1, 0.34, 0, 0.66, 0.37)


def test_one_table_of_a_page_is_exported_without_the_rest(campaign):
    campaign.write(
        {"content/Inn.md": "Prose.\n\n## Guests\n\n| d2 | x |\n|-|-|\n|1|Monk|\n|2|Spy|"}
    )
    campaign.run("export", "Inn#Guests", "--to", "pdf", "--out", "guests.pdf")
    text = Pdf(campaign.root / "guests.pdf").text
    assert "Monk" in text
    assert "Prose" not in text
