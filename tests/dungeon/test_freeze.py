"""hexfolio freeze, and writing into a file that a person keeps."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hexfolio.problems import Faults
from hexfolio.source.edit import with_values

VAULT = """\
# Under the mill
size: 20x16   # small
stock:
  Here: "[[things]]"
  Air: {table: "[[things]]", per: level}
"""
THINGS = """rows: ['Dust, "old": #1', "1d6 rats", "A [[Vault|map]]", Żółw]"""


@pytest.fixture
def vault(campaign):
    campaign.write({"content/Vault.dungeon.yaml": VAULT, "tables/things.yaml": THINGS})
    return campaign.root / "content/Vault.dungeon.yaml"


def key(campaign, page="vault"):
    campaign.build("--edition", "referee")
    return re.findall(
        r'<p class="room-rolled">.*?</p>', campaign.article(f"referee/{page}.html"), re.S
    )


def test_a_frozen_key_outlives_its_tables_and_the_files_name(campaign, vault):
    before = key(campaign)
    campaign.run("freeze", "Vault")
    frozen = vault.read_text(encoding="utf-8")
    assert frozen.startswith(VAULT + "seed: Vault\nstocked:\n  level 1:\n    Air: ")
    campaign.write({"tables/things.yaml": "rows: [Changed]"})
    assert key(campaign) == before and len(before) > 4
    campaign.write({"content/Vault.dungeon.yaml": None, "content/Mill.dungeon.yaml": frozen})
    assert len(key(campaign, "mill")) == len(before) and "Changed" not in "".join(
        key(campaign, "mill")
    )


def test_freezing_again_keeps_edits_and_fills_in_only_what_was_deleted(campaign, vault):
    campaign.write(
        {
            "content/Vault.dungeon.yaml": VAULT
            + "seed: 2\nstocked:\n  Room 2: {Here: Mine}\nrooms: {3: Text}\n"
        }
    )
    campaign.run("freeze", "Vault")
    stocked = yaml.safe_load(vault.read_bytes())["stocked"]
    assert list(stocked) == ["Room 2", "level 1", 1, *range(4, 11)]
    assert stocked["Room 2"] == {"Here": "Mine"}
    before = vault.read_bytes()
    assert "nothing left" in campaign.run("freeze", "vault").stderr
    assert vault.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding_and_line_ends(campaign, vault, encoding):
    original = VAULT.replace("\n", "\r\n").encode(encoding)
    vault.write_bytes(original)
    campaign.run("freeze", "Vault")
    assert vault.read_bytes().startswith(original)
    assert "stocked:\r\n" in vault.read_bytes().decode(encoding)
    assert [path.name for path in vault.parent.iterdir()] == [vault.name]


def test_a_read_only_file_a_missing_table_or_a_wrong_name_changes_nothing(campaign, vault):
    assert "Did you mean Vault?" in campaign.run("freeze", "Valt", exits=1).stderr
    vault.chmod(0o444)
    assert "read-only" in campaign.run("freeze", "Vault", exits=1).stderr
    vault.chmod(0o644)
    campaign.write({"tables/things.yaml": None})
    assert "things" in campaign.run("freeze", "Vault", exits=1).stderr
    assert vault.read_text() == VAULT


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "a:\n  b: new\n"),
        ("# only this", "# only this\na:\n  b: new\n"),
        ("---\nx: 1\n...\n", "---\nx: 1\na:\n  b: new\n...\n"),
        ("A:   # empty\nx: 1\n", "A:   # empty\n  b: new\nx: 1\n"),
        ("a:\n    c: 1 # é\n\n# x\nx: 1\n", "a:\n    c: 1 # é\n    b: new\n\n# x\nx: 1\n"),
        ("a:\n  c: |\n    # text\nx: 1\n", "a:\n  c: |\n    # text\n  b: new\nx: 1\n"),
        ("a:\n  c:\n  - 1\n  - [2]\n", "a:\n  c:\n  - 1\n  - [2]\n  b: new\n"),
        ("a: {}\n", "a: {b: new}\n"),
        ("{é: 🐉, a: {c: 1}}\n", "{é: 🐉, a: {b: new, c: 1}}\n"),
        ("a:\n  b:\n", "a:\n  b: new\n"),
        ('a: {b: ""}\n', 'a: {b: "new"}\n'),
        ("a: {B: old}\n", "a: {B: old}\n"),
    ],
)
def test_a_value_is_added_and_every_typed_character_stays(before, after):
    assert with_values(before, {("a", "b"): "new"}) == after


def test_a_file_whose_meaning_would_change_is_refused():
    with pytest.raises(Faults, match="cannot add"):
        with_values("x: &same {c: 1}\na: *same\n", {("a", "b"): "new"})


@given(st.text(st.characters(exclude_categories=["Cs"])), st.sampled_from(["x: 1\n", "{x: 1}"]))
def test_any_text_is_read_back_as_it_was_given(text, file):
    written = with_values(file, {("a", "b"): {"c": text}})
    assert yaml.load(written, yaml.BaseLoader) == {"x": "1", "a": {"b": {"c": text}}}
