"""SVG that a browser, WeasyPrint and resvg all draw alike."""
