"""A file as text, or as YAML strings with line numbers."""
