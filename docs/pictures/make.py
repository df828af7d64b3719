"""Draws the README's picture. Run build.py first; needs the `test` extra and chromium."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
REFEREE = ROOT / "output" / "referee"
HEIGHT, GAP = 760, 28


def wiki():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 900, "height": 900}, device_scale_factor=2)
        page.goto((REFEREE / "tideborn/places/tideborn-village.html").as_uri())
        page.evaluate("document.fonts.ready")
        return Image.open(io.BytesIO(page.screenshot()))


def hex_map():
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "map.png"
        export = ["export", "Tideborn March", "--to", "png", "--out", file]
        subprocess.run([sys.executable, "-m", "hexfolio", *export], cwd=ROOT, check=True)
        return Image.open(file).copy()


def spread():
    spreads = pypdfium2.PdfDocument(REFEREE / "print/zine-referee-spreads.pdf")
    crypts = next(page for page in spreads if "The Bath" in page.get_textpage().get_text_range())
    return crypts.render(scale=3).to_pil()


def main():
    parts = [wiki(), hex_map(), spread()]
    parts = [
        part.resize((part.width * HEIGHT // part.height, HEIGHT), Image.LANCZOS) for part in parts
    ]
    sheet = Image.new(
        "RGB", (sum(part.width + GAP for part in parts) + GAP, HEIGHT + 2 * GAP), "#2a4a50"
    )
    left = GAP
    for part in parts:
        sheet.paste(part.convert("RGB"), (left, GAP))
        left += part.width + GAP
    sheet.save(HERE / "showcase.webp", quality=88)


if __name__ == "__main__":
    main()
