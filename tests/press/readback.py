"""PDFs read back by PDFium, which shares no code with what wrote them."""

import ctypes
import io
import re
from functools import cached_property

import pypdfium2
from PIL import Image
from pypdfium2 import raw

MM = 72 / 25.4


class Pdf:
    def __init__(self, source):
        self.document = pypdfium2.PdfDocument(
            source if isinstance(source, bytes) else source.read_bytes()
        )

    def __len__(self):
        return len(self.document)

    @cached_property
    def pages(self):
        """The text of each, with hyphenated words joined again."""
        return [_joined(page.get_textpage().get_text_range()) for page in self.document]

    @property
    def text(self):
        return " ".join(self.pages)

    def pages_with(self, words):
        return [number for number, text in enumerate(self.pages, 1) if words in text]

    def size(self, number=1):
        """In whole millimetres."""
        return tuple(round(side / MM) for side in self.document[number - 1].get_size())

    def text_in(self, number, left, top, right, bottom):
        """Of a part of a page, given in shares of its width and height."""
        page = self.document[number - 1]
        width, height = page.get_size()
        area = (left * width, (1 - bottom) * height, right * width, (1 - top) * height)
        return _joined(page.get_textpage().get_text_bounded(*area))

    def letters(self, number):
        """Each as (letter, left, bottom, right, top), in millimetres."""
        text = self.document[number - 1].get_textpage()
        for at in range(text.count_chars()):
            if (letter := chr(raw.FPDFText_GetUnicode(text, at))).isalnum():
                yield letter, *(edge / MM for edge in text.get_charbox(at))

    def clear_edge(self, number):
        """How many millimetres of white there are at least, all around the page."""
        picture = self.document[number - 1].render(scale=4 / MM, grayscale=True).to_pil()
        left, top, right, bottom = picture.point(lambda level: level < 250).getbbox()
        return min(left, top, picture.width - right, picture.height - bottom) / 4

    def links(self, number):
        """Where each link of a page leads: to the number of a page, or to an address."""
        page, at, link = self.document[number - 1], ctypes.c_int(0), raw.FPDF_LINK()
        while raw.FPDFLink_Enumerate(page, ctypes.byref(at), ctypes.byref(link)):
            if place := raw.FPDFLink_GetDest(self.document, link):
                yield raw.FPDFDest_GetDestPageIndex(self.document, place) + 1
            else:
                address = ctypes.create_string_buffer(2000)
                raw.FPDFAction_GetURIPath(
                    self.document, raw.FPDFLink_GetAction(link), address, 2000
                )
                yield address.value.decode()

    def bookmarks(self):
        marks = self.document.get_toc()
        return [(mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in marks]

    def pictures(self):
        kinds = [raw.FPDF_PAGEOBJ_IMAGE]
        return [picture for page in self.document for picture in page.get_objects(kinds)]


def _joined(text):
    return " ".join(re.sub(r"[\x02\ufffe]\s*", "", text).split())


def prose(name, count):
    """So many words, no two alike, in paragraphs."""
    words = [f"{name}{n}x" for n in range(count)]
    return "\n\n".join(" ".join(words[at : at + 50]) for at in range(0, count, 50))


def printed(campaign, name="zine", edition="players"):
    return Pdf(campaign.out / edition / "print" / f"{name}.pdf")


def build(campaign, files, edition="players"):
    """What the build said."""
    return campaign.write(files).build("--edition", edition, pdf=True).stderr


def zine_of(body, **front):
    keys = "".join(f"{key}: {value}\n" for key, value in front.items())
    return {"content/Zine.md": f"---\nprint: zine\n{keys}---\n{body}"}


def png(width, height):
    Image.linear_gradient("L").resize((width, height)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
