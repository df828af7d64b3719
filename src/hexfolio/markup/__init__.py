"""Markdown in the dialects of Obsidian and Jekyll, as HTML with holes for links and embeds."""
