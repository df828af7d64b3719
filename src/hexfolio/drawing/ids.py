"""Ids that do not clash when two pictures stand in one document."""

import re

# The lookahead keeps to tags: in text, the next angle bracket is always an opening one.
_ID = re.compile(r'( id="| href="#|="url\(#)(?=[^<>]*>)')


def prefixed(svg: str, prefix: str) -> str:
    """A picture from `svg.document`, with `prefix` before each id and each reference to one."""
    return _ID.sub(lambda found: found[1] + prefix, svg)
