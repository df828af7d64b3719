"""A picture as pixels."""

import resvg_py

from hexfolio import fonts


def to_png(svg: str, width: int) -> bytes:
    """For pictures drawn here or cleaned by `foreign`: resvg opens files that an SVG names.

    Only the bundled fonts are used, so that every machine gives the same bytes.
    """
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        dpi=96,
        skip_system_fonts=True,
        font_files=[str(face.path) for face in fonts.FACES],
        font_family=fonts.SANS,
        sans_serif_family=fonts.SANS,
        serif_family=fonts.TEXT,
    )
