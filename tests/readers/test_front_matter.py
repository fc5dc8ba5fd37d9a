from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer_plugin import summarize
from summarizer_plugin.readers import parse_post, read_file
from summarizer_plugin.readers.labels import summary_of, tags_of
from summarizer_plugin.readers.publication import publication

BODY = "Bees gather nectar."
DRAFTS = [
    "---\ntitle: Bees\ndraft: true\n---\n",
    "---\ntitle: Bees\ndraft: true\n...\n",
    "---\ntitle:Bees\ndraft:true\n---\n",
    "---\ntitle： Bees\ndraft：true\n---\n",
    "---  \n\n# A comment\nTitle: Bees\nDraft: yes\n---  \n",
    "<!-- A licence\n-->\n\n---\ntitle: Bees\ndraft: true\n---\n",
    '+++\ntitle = "Bees"\ndraft = true\n+++\n',
    '{\n  "title": "Bees",\n  "draft": true\n}\n',
    '---json\n{"title": "Bees", "draft": true}\n---\n',
    '"title": "Bees",\n"published": false\n;;;\n',
    "title: Bees\ntags:\n- a\n\npublished: false\n---\n",
    "Title: Bees\nStatus: draft\nSummary: On bees: a start\n\n",
    "---\ntitle: Bees\npassword: 1234\n---\n",
    "---\ntitle: Bees\ndate: 2020-01-01\npublishDate: 2999-01-01\n---\n",
    "---\ntitle: Bees\nexpiryDate: 2020-01-01\n---\n",
]


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("head", DRAFTS)
def test_a_hidden_post_in_every_generators_form(head, format):
    for data in (head + BODY, "\ufeff\n" + (head + BODY).replace("\n", "\r\n")):
        post = parse_post(data.encode(), "bees", format)
        assert (post.title, post.body, publication(post).is_public()) == ("Bees", BODY, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\ntitle: Bees\ndraft: true\n\nBees hum.", "never closed"),
        ("---\ntitle: Bees\ndraft: true\n\nBees hum.\n\n---\nMore.", "could not find expected"),
        ("---\ntitle: Bees: a life\ndraft: true\n---\n", "mapping values"),
        ("+++\ndraft: true\n+++\n", "Expected '='"),
        ('{"title": "Bees", "draft": true,}\nBees hum.', "line 1"),
        ("Title: Bees\nStatus: draft\nBees hum.", "blank line"),
        (f"---\ntitle: {'[' * 20_000}\n---\n", "nested too deeply"),
    ],
)
def test_unreadable_front_matter_is_refused(text, cause):
    with pytest.raises(ValueError, match=f"bad front matter.*{cause}"):
        parse_post(text.encode(), "bees")


@pytest.mark.parametrize("first", [BODY, "Note: bees gather nectar.", "注意：蜜蜂采蜜。"])
def test_a_post_that_opens_with_a_rule_keeps_its_first_paragraph(first):
    text = f"---\n\n{first}\n\n---\n\nTides turn."
    assert parse_post(text.encode(), "bees").body == text
    assert summarize(text).sentences[0].text == first


def test_a_date_in_the_file_name(tmp_path):
    path = tmp_path / "2999-01-02-bees.md"
    path.write_text(BODY)
    found = publication(read_file(path))
    assert (found.date, found.is_public()) == (datetime(2999, 1, 2, tzinfo=UTC), False)


@pytest.mark.parametrize(
    ("head", "tags"),
    [
        ("layout: post\ntags: bees honey Bees", ["bees", "honey"]),
        ("tags: machine learning", ["machine learning"]),
        ("tags: [[a, b], c]", ["a", "b", "c"]),
    ],
)
def test_tags(head, tags):
    assert tags_of(parse_post(f"---\n{head}\n---\n".encode(), "bees")) == tags


def test_a_summary_loses_its_markdown():
    post = parse_post(b"---\ndescription: On **bees** and [wax](/wax).\n---\n", "bees")
    assert summary_of(post) == "On bees and wax."


PIECES = [
    "---",
    "+++",
    ";;;",
    "...",
    "\n",
    "\n\n",
    "title",
    ":",
    "：",
    " ",
    "{",
    '"',
    "[",
    "- ",
    "&a",
    "*a",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20))
def test_any_file_is_read_or_refused(pieces):
    text = "".join(pieces)
    try:
        post = parse_post(text.encode(), "any")
    except ValueError as error:
        assert "bad front matter" in str(error)
    else:
        assert len(post.body) <= len(text)
