"""markdown-it plugins, one syntax a module."""
