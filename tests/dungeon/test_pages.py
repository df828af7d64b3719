"""A dungeon in the wiki and in print."""

import re
from collections import Counter

import pypdfium2
import pytest

from driver import Folder

KEEP = """
title: The <Keep>
seed: 2
size: 20x16
scale: 10 ft
levels: [Ground floor, ""]
stock: {Floor: "[[floors]]"}
rooms:
  3: {name: Cook’s <b> room, feature: well, text: "Soup for 1d6 guards."}
  4: {note: "A *cold* draught."}
"""
EMBEDS = {
    "whole": "![[Keep]]\n\n![[Keep]]",
    "map": "![[Keep|map]]",
    "plain": "![[Keep|Map Plain]]",
    "key": "![[Keep|key]]",
    "players": "![[Keep|players]]",
    "lower": "![[Keep#level 2]]",
    "room": "![[Keep#3]]",
    "rolls": "![[Keep#Ground floor|rolls]]",
    "links": "[[Keep#3]] [[Keep#cook's <b> room]] [[Keep#Level 2]]",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("keep"))
    folder.write({"content/Keep.dungeon.yaml": KEEP, "tables/floors.yaml": "rows: [Sand]"})
    folder.write({f"content/{name}.md": text for name, text in EMBEDS.items()}).build("--strict")
    return folder


@pytest.mark.parametrize(
    ("page", "maps", "keys", "rolls"),
    [
        *(("keep", 2, 2, 2), ("whole", 4, 4, 0), ("map", 2, 0, 0), ("key", 0, 2, 0)),
        *(("players", 2, 0, 0), ("lower", 1, 1, 0), ("room", 0, 1, 0), ("rolls", 0, 0, 1)),
    ],
)
def test_each_embed_shows_its_parts_and_every_link_within_it_lands(site, page, maps, keys, rolls):
    article = site.article(f"referee/{page}.html")
    parts = [article.count(f"dungeon-{part}") for part in ("sheet", "key", "workings")]
    assert parts == [maps, keys, rolls]
    ids = Counter(re.findall(r' id="([^"]*)"', article))
    assert max(ids.values(), default=1) == 1
    assert set(re.findall(r'href="#([^"]*)"', article)) <= set(ids)


def test_an_entry_gives_the_rooms_size_feature_text_and_exits(site):
    assert (
        "3 Cook’s <b> room 30 × 30 ft, well Soup for 1d6 guards. N secret door → 8 E door → 1 S → 5"
    ) in site.text("referee/room.html")
    assert "Floor Sand A cold draught." in site.text("referee/key.html")
    assert "<Keep>" not in site.html("referee/keep.html")


def test_a_link_reaches_a_room_by_number_or_name_and_a_level(site):
    targets = re.findall(r'href="keep.html#([^"]*)"', site.article("referee/links.html"))
    assert targets == ["room-3", "room-3", "level-2"]
    assert all(f'id="{target}"' in site.article("referee/keep.html") for target in targets)


def test_the_plain_style_leaves_out_the_hatching_and_the_players_map_the_numbers(site):
    assert 'class="rock"' in site.article("referee/map.html")
    assert 'class="rock"' not in site.article("referee/plain.html")
    assert "<text" in site.article("referee/map.html")
    assert "<text" not in site.article("referee/players.html")


def test_the_rolls_can_be_followed_from_the_whole_level_to_each_room(site):
    text = " ".join(
        re.sub(r"<svg.*?</svg>|<[^>]*>", " ", site.article("referee/rolls.html")).split()
    )
    assert "A 20 × 16 2 Vertical, to the west B, C, D" in text
    assert "D 12 × 16 2 Vertical, to the west E, F, G" in text
    assert "R 5 × 6 1 Solid stone –" in text
    assert "J 3 One neighbour, twice F" in text


def test_a_click_on_a_room_shows_its_entry_and_its_exits_lead_on(site, tab):
    tab.goto(site.url("referee/keep.html"))
    tab.click('a[data-room="3"]')
    card = tab.locator(".dungeon-card")
    assert "Soup for" in card.inner_text() and card.bounding_box()["y"] < 900
    card.get_by_role("link", name="8").click()
    assert tab.get_attribute(".chosen", "data-room") == "8"
    tab.keyboard.press("Escape")
    assert card.count() == 0
    tab.click("#room-4 .room-number")
    assert tab.get_attribute("svg a:target", "data-room") == "4"


def test_stairs_lead_to_the_map_of_the_next_level(site, tab):
    tab.goto(site.url("referee/keep.html"))
    above = tab.locator(".room", has_text="stairs down").locator(".room-number").first.inner_text()
    tab.click(f'a[data-room="{above}"]')
    tab.locator(".dungeon-card span", has_text="stairs down").first.locator("a").click()
    assert tab.get_attribute(".chosen", "data-room") == "11"
    assert 0 < tab.locator(".chosen").bounding_box()["y"] < 900


def test_in_print_a_small_map_shares_a_page_with_its_key_and_a_large_one_faces_it(campaign):
    campaign.write(
        {
            "content/zine.md": "---\nprint: zine\n---\n![[Small]]\n\n![[Large]]",
            "content/Small.dungeon.yaml": "seed: 2\nsize: 20x16\nscale: 1 ell\nrooms: {1: Aaa}",
            "content/Large.dungeon.yaml": "seed: 409\nscale: 1 rod\nrooms: {19: Zzz}",
        }
    ).build("--edition", "referee", pdf=True)
    pdf = pypdfium2.PdfDocument(campaign.out / "referee/print/zine-referee.pdf")
    pages = [page.get_textpage().get_text_range() for page in pdf]

    def folio(words):
        return next(number for number, text in enumerate(pages, 1) if words in text)

    assert folio("= 1 ell") == folio("Aaa")
    assert folio("= 1 rod") // 2 == folio("Zzz") // 2
    assert not any("Cutting" in text for text in pages)
