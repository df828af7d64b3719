from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfolio.drawing.foreign import clean_svg
from hexfolio.problems import Faults

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def cleaned(inside, before=""):
    return clean_svg(f'{before}<svg {SPACES} viewBox="0 0 9 9">{inside}</svg>'.encode(), "a.svg")


@pytest.mark.parametrize(
    "inside",
    [
        "<script>UNWANTED()</script>",
        '<rect onclick="UNWANTED()"/>',
        '<a href="javascript:UNWANTED()"><rect/></a>',
        '<a href="UNWANTED.html" xlink:href="UNWANTED.html"><rect/></a>',
        '<image xlink:href="file:///UNWANTED.png"/>',
        '<image href="data:image/svg+xml,UNWANTED"/>',
        '<use href="UNWANTED.svg#a"/>',
        '<rect fill="url( UNWANTED.svg#a)"/>',
        '<rect style="fill: \\url(UNWANTED)"/>',
        '<style>@import "UNWANTED.css"; /* UNWANTED */ a { b: image-set("UNWANTED" 1x) }</style>',
        "<foreignObject><p>UNWANTED</p></foreignObject>",
        '<set attributeName="href" to="UNWANTED"/>',
        "<!-- UNWANTED --><metadata>UNWANTED</metadata><title>UNWANTED</title><g>UNWANTED</g>",
        '<g xmlns:i="urn:inkscape" i:label="UNWANTED" data-name="UNWANTED"/>',
    ],
)
def test_only_what_draws_is_kept(inside):
    svg = cleaned(inside + '<circle r="4"/>')
    assert "UNWANTED" not in svg
    assert fromstring(svg)[-1].attrib == {"r": "4"}


def test_gradients_copies_and_lettering_survive():
    root = fromstring(
        cleaned('<use xlink:href="#a" fill="url(#b)"/><text>A<tspan>B</tspan>C</text>')
    )
    assert root[0].attrib == {"href": "#a", "fill": "url(#b)"}
    assert "".join(root[1].itertext()) == "ABC"


def test_short_entities_as_illustrator_writes_them_are_spelled_out():
    assert 'fill="red"' in cleaned('<g fill="&c;"/>', '<!DOCTYPE svg [<!ENTITY c "red">]>')


COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("inside", "before", "cause"),
    [
        ("&b;", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>', "entities"),
        ("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>', "entities"),
        ("<g>" * 500 + "</g>" * 500, "", "nested"),
        ('<g id="a"><use href="#a"/></g>', "", "copy of itself"),
        (COPIES, "", "shapes"),
        ("<g>", "", "mismatched tag"),
    ],
    ids=range(6),
)
def test_a_drawing_that_cannot_be_used_is_refused_with_its_cause(inside, before, cause):
    with pytest.raises(Faults, match=cause):
        cleaned(inside, before)


@given(st.lists(st.sampled_from([*'<>/="& ', "svg", "<g>", "</g>", "<svg>", "</svg>", "\xff"])))
def test_any_bytes_give_a_drawing_or_a_problem(parts):
    try:
        assert fromstring(clean_svg("".join(parts).encode("latin-1"), "a.svg")).tag.endswith("svg")
    except Faults as faults:
        assert faults.problems[0].place.file == "a.svg"
