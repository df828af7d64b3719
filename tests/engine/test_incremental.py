"""After any run of edits, the incremental output is a clean build's, byte for byte."""

import shutil
import tempfile

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from hexfolio.cache import folder_for

from driver import Folder, broken_links, picture

name = st.sampled_from(["a", "b", "c"])
path = st.builds("content/{}{}.md".format, st.sampled_from(["", "", "F/", "GM/"]), name)
keys = st.sampled_from(
    [
        *(
            "",
            "",
            "title: T",
            "tags: [x]",
            "date: 2020-01-02",
            "aliases: [c]",
            "order: 1",
            "blurb: B",
        ),
        *("lang: pl\ntranslation_of: a", "events: [{year: 1, text: '[[b]]'}]", "print: zine"),
        "ally: '[[c#H]]'",
    ]
)
block = st.one_of(
    st.builds(
        str.format, st.sampled_from(["To [[{}]].", "By [[{}#H]].", "![[{}]]", "![[{}#H]]"]), name
    ),
    st.sampled_from(["## H\nunder", "Words.", "![[t]]", "![[t|roll 2]]", "![[m]]", "![[p.png]]"]),
    st.sampled_from(["![[F/]]", "> [!gm] [[a]]", "| d2 | r |\n|-|-|\n| 1 | ![[t]] |\n| 2 | y |"]),
)
others = {
    "tables/t.yaml": ["rows: [x, y]", "rows: ['[[a]]', z, w]", "secret: true\nrows: [q, r]"],
    "content/m.hexmap.yaml": [
        "size: 2x2\nterrain: forest\nstock: '[[t]]'",
        "size: 2x1\nhexes: {0101: {feature: town, page: '[[a]]'}}",
        "size: 2x1\nhexes: {0101: {feature: town, page: '[[a]]', secret: true}}",
    ],
    "content/p.png": [picture(), picture(colour="red"), picture((8, 2))],
    "templates/wiki/tree.html": ['<p id="hf-tree">one', '<p id="hf-tree">two'],
    "templates/static/wiki.css": ["a {}"],
    "campaign.yaml": ["title: X", "url: https://example.org/", "accent: '#123'", "exclude: F"],
}
other = st.sampled_from([(file, text) for file, texts in others.items() for text in texts])


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.campaign = Folder(self.scratch.name)
        pages = {
            "a": "[[b#H]] ![[p.png]]",
            "b": "One.\n## H\n[[c]]",
            "c": "![[b#H]]\n\n![[m]] [[t]]",
        }
        self.campaign.write({f"content/{name}.md": text for name, text in pages.items()})
        self.campaign.write({file: texts[0] for file, texts in list(others.items())[:3]})
        self.campaign.write({"content/index.md": "[[a]]"})

    def pick(self, data, pattern="*.*"):
        found = sorted(p for p in self.campaign.root.rglob(pattern) if p.name != "index.md")
        return data.draw(st.sampled_from(found)) if found else None

    @rule(path=path, keys=keys, blocks=st.lists(block, max_size=3))
    def write_a_page(self, path, keys, blocks):
        self.campaign.write({path: f"---\n{keys}\n---\n" + "\n\n".join(blocks)})

    @rule(data=st.data(), block=block, first=st.booleans())
    def edit_a_page(self, data, block, first):
        if page := self.pick(data, "*.md"):
            head, rule, body = page.read_text().rpartition("---\n")
            page.write_text(head + rule + "\n\n".join([block, body] if first else [body, block]))

    @rule(other=other)
    def write_something_else(self, other):
        self.campaign.write(dict([other]))

    @rule(data=st.data())
    def flip_a_secret(self, data):
        if page := self.pick(data, "*.md"):
            text = page.read_text()
            page.write_text(
                text.replace("\n\n#secret", "") if "#secret" in text else f"{text}\n\n#secret"
            )

    @rule(data=st.data(), path=path)
    def rename(self, data, path):
        if file := self.pick(data, "content/**/*.*"):
            new = (self.campaign.root / path).parent / (path[-4] + "".join(file.suffixes))
            new.parent.mkdir(exist_ok=True)
            file.replace(new)

    @rule(data=st.data())
    def delete(self, data):
        # A map that is stocked from a missing table would stop the build.
        if (file := self.pick(data)) and file.name != "t.yaml":
            file.unlink()

    @invariant()
    def the_output_is_a_clean_builds(self):
        self.campaign.build()
        with tempfile.TemporaryDirectory() as scratch:
            clean = Folder(scratch)
            shutil.copytree(self.campaign.root, clean.root, dirs_exist_ok=True)
            clean.build()
            assert self.campaign.files() == clean.files()
            assert (
                broken_links(clean.files("players")) == broken_links(clean.files("referee")) == []
            )
            shutil.rmtree(folder_for(clean.root))

    def teardown(self):
        self.scratch.cleanup()


TestEditing = Editing.TestCase
# Shrinking takes minutes, and a dozen steps are few enough to read.
TestEditing.settings = settings(max_examples=8, stateful_step_count=12, phases=[Phase.generate])
