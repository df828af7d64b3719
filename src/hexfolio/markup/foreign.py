"""Other programs' syntax, rewritten as Markdown before parsing."""

import re

from hexfolio import limits
from hexfolio.markup.lines import Lines, continued, is_closed, margin
from hexfolio.markup.model import OPEN

#: What cannot be run becomes a code span, between marks that keep it apart from any other.
UNRUN = re.compile(f"{OPEN}`(unrun:[^`]*)`{OPEN}")
_UNDER_A_TAG = re.compile(r">[ \t]*\n(?=#{1,6} |\*\*|[-*>|] |!\[)")
_SETTING = re.compile(r"(title|collapse|icon|color):\s*(.*)", re.I)
_LIQUID = re.compile(
    r"(?P<templater><%(?:(?!<%).){0,20000}?%>)"
    r"|\{%-?\s*(?:post_url|link)\s+(?P<post>[^\s%]+)\s*-?%\}"
    r"""|\{\{\s*["'](?P<path>[^"'\n]*)["']\s*\|\s*(?:(?:relative|absolute)_url|prepend[^{}]*)\s*\}\}"""
    r"|\{\{\s*site\.(?:baseurl|url)\s*\}\}|\{%-?\s*(?:end)?raw\s*-?%\}"
    r"|(?P<tag>\{%[^%\n]{0,500}%\})"
    r"|^(?:[-*]|1\.) [^\n]{0,100}\n\{:toc\}\n?|^\{:[^{}\n]*\}[ \t]*$\n?"
    r"|[ \t]?\{:[^{}\n]*\}|[ \t]?\{ ?\.[a-z][\w-]* ?\}",
    re.S | re.M | re.I,
)


def admonitions_as_callouts(lines: Lines) -> Lines:
    """`ad-note` fences hold Markdown, secrets included, so they become `> [!note]` first."""
    for _ in range(limits.MARKUP_DEPTH):
        if not re.search(r"[`~]\s*ad-", lines.text, re.I):
            break
        rows = list(lines.rows)
        for fence in lines.blocks:
            kind = fence.type == "fence" and re.match(r"\s*ad-([\w-]+)", fence.info, re.I)
            if kind and fence.map:
                first, end = fence.map
                lead = margin(rows[first])
                inside = fence.content.removesuffix("\n").split("\n") if fence.content else []
                quote = [_head(kind[1], inside), *inside]
                rows[first : first + len(quote)] = [
                    f"{continued(lead) if row else lead}> {line}" for row, line in enumerate(quote)
                ]
                if is_closed(fence):
                    rows[end - 1] = continued(lead).rstrip()
        if rows == lines.rows:
            break
        lines = Lines(zip(lines.numbers, rows, strict=True))
    return lines


def _head(kind: str, inside: list[str]) -> str:
    """The callout's first line. The settings that it takes from `inside` are blanked there."""
    settings = {}
    for row, line in enumerate(inside):
        if not (setting := _SETTING.match(line)):
            break
        settings[setting[1].lower()], inside[row] = setting[2].strip(), ""
    fold = {"": "", "none": "", "open": "+"}.get(settings.get("collapse", "").lower(), "-")
    return f"[!{kind}]{fold} {settings.get('title', '')}"


def apart_from_html(lines: Lines) -> Lines:
    """Markdown typed right under a tag would count as HTML, and show its stars and hashes."""
    under = (found.end() for found in _UNDER_A_TAG.finditer(lines.text))
    edits = [(at, at, "\n") for at in under if lines.is_raw(lines.row_at(at))]
    return lines.replaced(edits) if edits and "<pre" not in lines.text else lines


def without_templates(lines: Lines) -> Lines:
    """Jekyll's links are followed. Templater's and Liquid's tags cannot be run."""
    if "{" not in lines.text and "<%" not in lines.text:
        return lines
    edits = []
    for match in _LIQUID.finditer(lines.text):
        if lines.is_code(match.start()):
            continue
        if unrun := match["templater"] or match["tag"]:
            new = f"{OPEN}`unrun:{' '.join(unrun.replace('`', ' ').split())}`{OPEN}"
        else:
            new = match["path"] or (f"/{match['post'].lstrip('/')}" if match["post"] else "")
        edits.append((match.start(), match.end(), new))
    return lines.replaced(edits)
