"""A campaign wiki, a printable zine and table handouts from one folder of Markdown and YAML."""
