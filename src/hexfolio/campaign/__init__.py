"""Finding files, settings, editions, names and links."""
