import re
from collections import Counter

import pytest

from driver import Folder

VALE = """
    # Drawn after the flood.
    size: 6x5
    terrain: plains
    icons: {gallows: "[[gallows.svg]]"}
    stock:
      Lair: {table: "[[beasts]]", chance: 1 in 2}   # not too many
    hexes:
      0202: {feature: town, name: "<b>Saltby</b> & Co", page: "[[Saltby#Docks]]", known: A *port*.}
      0303: gallows
      0601..0605: sea
"""
FILES = {
    "content/Vale.hexmap.yaml": VALE,
    "content/Saltby.md": "A port.\n\n## Docks\n\nSee [[Vale#0601]].",
    "content/Picture.md": "![[Vale|map ink]]\n\n![[Vale|map]]",
    "content/Key.md": "![[Vale|key]]",
    "content/Entry.md": "![[Vale#0202]]",
    "content/gallows.svg": '<svg viewBox="0 0 2 2"><script>steal()</script><circle r="1"/></svg>',
    "tables/beasts.yaml": "rows: [" + ", ".join(f"Beast{n}" for n in range(50)) + "]",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    campaign = Folder(tmp_path_factory.mktemp("vale")).write(FILES)
    campaign.build()
    return campaign


def stock(campaign):
    campaign.build()
    return dict(re.findall(r"(\d{4}) Plains Lair: (\w+)", campaign.text("referee/vale.html")))


def test_the_key_links_a_hex_to_its_page_and_a_name_stays_text(built):
    page = built.article("players/vale.html")
    assert '<a href="saltby.html#docks">&lt;b&gt;Saltby&lt;/b&gt; &amp; Co</a>' in page
    assert "<em>port</em>" in page
    assert "<b>Saltby" not in page


def test_an_embed_shows_the_picture_the_key_or_one_entry(built):
    shown = {
        name: tuple(
            part in built.article(f"players/{name}.html")
            for part in ("<svg", "<em>port", "hex-0303")
        )
        for name in ("picture", "key", "entry")
    }
    assert shown == {
        "picture": (True, False, False),
        "key": (False, True, True),
        "entry": (False, True, False),
    }


def test_two_maps_in_a_page_share_no_id(built):
    ids = Counter(re.findall(r' id="(.*?)"', built.html("players/picture.html")))
    assert len(ids) > 20
    assert set(ids.values()) == {1}


def test_a_page_that_a_hex_names_has_a_locator(built):
    locator = re.search(
        r'class="hex-locator".*?</figure>', built.html("players/saltby.html"), re.S
    )[0]
    assert 'href="vale.html#hex-0202"' in locator
    assert "<svg" in locator
    assert "hex-locator" not in built.html("players/key.html")


def test_a_link_to_a_hex_with_no_entry_still_has_somewhere_to_land(built):
    assert 'href="vale.html#hex-0601"' in built.article("players/saltby.html")
    assert 'id="hex-0601"' in built.article("players/vale.html")


def test_a_campaigns_own_icon_is_drawn_cleaned_and_in_the_legend(built):
    from base64 import b64decode

    page = built.article("players/vale.html")
    icon = b64decode(re.search(r"data:image/svg\+xml;base64,([^\"]*)", page)[1]).decode()
    assert "<circle" in icon
    assert "steal" not in icon
    assert ">Gallows</text>" in page


def test_stock_fills_some_empty_land_and_editing_one_hex_changes_no_other(campaign):
    before = stock(campaign.write(FILES))
    assert 5 < len(before) < 18
    assert not [at for at in before if at.startswith("06") or at in ("0202", "0303")]
    assert campaign.holding("Beast") == []
    edited = min(before)
    campaign.write({"content/Vale.hexmap.yaml": f"{VALE}      {edited}: {{note: By hand.}}\n"})
    assert stock(campaign) == {at: beast for at, beast in before.items() if at != edited}


def test_frozen_stock_outlives_its_table_and_the_file_keeps_its_comments(campaign):
    before = stock(campaign.write(FILES))
    file = campaign.root / "content/Vale.hexmap.yaml"
    typed = file.read_text(encoding="utf-8").splitlines()
    campaign.run("freeze", "Vale")
    frozen = file.read_text(encoding="utf-8")
    assert [line for line in frozen.splitlines() if line in typed] == typed
    campaign.write({"tables/beasts.yaml": "rows: [Mice, Voles]"})
    assert stock(campaign) == before
    campaign.run("freeze", "Vale")
    assert file.read_text(encoding="utf-8") == frozen
