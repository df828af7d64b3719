"""Dice in running text, marked for the browser to roll."""

from html import escape

from hexfolio.dice.find import dice_in


def with_dice(html: str) -> str:
    """`html` is escaped text, with no tags."""
    pieces: list[str] = []
    at = 0
    for start, end, tree in dice_in(html):
        die = f'<span class="dice" data-dice="{escape(tree)}">{html[start:end]}</span>'
        pieces += (html[at:start], die)
        at = end
    return "".join([*pieces, html[at:]]) if pieces else html
