"""What the wiki and the press share: the theme, embeds and images."""
