"""`- [ ] task`. Obsidian takes any character in the box as done."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_BOX = re.compile(r"\[([^\]\d])\](?:\s+|$)")


def plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "tasks", _rule)


def _rule(state: StateCore) -> None:
    """The box is drawn by CSS: a disabled checkbox has no label, and no form to print in."""
    for index, item in enumerate(state.tokens):
        if item.type == "list_item_open" and state.tokens[index + 1].type == "paragraph_open":
            inline = state.tokens[index + 2]
            if box := _BOX.match(inline.content):
                inline.content = inline.content[box.end() :]
                item.attrs["class"] = "task" if box[1] == " " else "task done"
