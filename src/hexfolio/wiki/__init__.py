"""A campaign as the files of a web site."""
