"""The wiki served from memory while it is edited."""
