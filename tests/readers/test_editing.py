import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer_plugin.readers.editing import set_fields
from summarizer_plugin.readers.front_matter import split_front_matter
from summarizer_plugin.readers.records import pick

NEW = 'description: "New"\n'
# Before, and after the description is set to "New".
EDITS = [
    (
        "---\n# why\ntitle:   'A'  # x\n\n---\nText",
        f"---\n# why\ntitle:   'A'  # x\n\n{NEW}---\nText",
    ),
    ("---\ndescription: # todo\na: 1\n---\n", '---\ndescription: "New" # todo\na: 1\n---\n'),
    ("---\nDescription: ''  # x\n---\n", '---\nDescription: "New"  # x\n---\n'),
    ("---\ndescription: >-\n  a\n\n  b\n\n# c\na: 1\n---\n", f"---\n{NEW}\n# c\na: 1\n---\n"),
    ("---\ndescription:\n- a\n- b\n# c\na: 1\n---\n", f"---\n{NEW}# c\na: 1\n---\n"),
    ("---\nseo:\n  description: a\n---\n", f"---\nseo:\n  description: a\n{NEW}---\n"),
    ("---\n  title: A\n---\n", f"---\n  title: A\n  {NEW}---\n"),
    ("---\n{title: A}\n---\n", '---\n{title: A, description: "New"}\n---\n'),
    ("---\n# Only a comment\n---\nText", f"---\n# Only a comment\n{NEW}---\nText"),
    ("title: A\n---\nHexo", f"title: A\n{NEW}---\nHexo"),
    ("# Heading\n\nText\n", f"---\n{NEW}---\n# Heading\n\nText\n"),
    (
        "+++\na = '''\n[x]\n'''\n\n# on b\n[b]\ndescription = ''\n+++\n",
        "+++\na = '''\n[x]\n'''\ndescription = \"New\"\n\n# on b\n[b]\ndescription = ''\n+++\n",
    ),
    ("+++\ndescription  =  '' # x\n+++\n", '+++\ndescription  =  "New" # x\n+++\n'),
    ('{\n\t"a": {"b": 1}\n}\nText', '{\n\t"a": {"b": 1},\n\t"description": "New"\n}\nText'),
    ('{"description": null, "a": 1}\n', '{"description": "New", "a": 1}\n'),
    (';;;\n"a": 1\n;;;\nText', ';;;\n"a": 1,\n"description": "New"\n;;;\nText'),
    ("Title: A\nDate: 2020-01-01\n\nText", "Title: A\nDate: 2020-01-01\ndescription: New\n\nText"),
]
SAVED = [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("before", "after"), EDITS)
def test_only_the_field_changes(before, after, saved):
    assert set_fields(saved(before), {"description": "New"}) == saved(after)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    "before", [text for text, _ in EDITS if "description" not in text.lower() and "{t" not in text]
)
def test_removing_fields_undoes_adding_them(before, saved):
    added = set_fields(saved(before), {"description": "New", "keywords": ["a", "b"]})
    empty = "---\n---\n" if before.startswith("#") else ""
    assert set_fields(added, {"description": "", "keywords": []}) == saved(empty + before)


@given(st.sampled_from(EDITS[:-1]), st.text(min_size=1), st.lists(st.text(min_size=1), min_size=1))
def test_any_text_stays_text(edit, summary, keywords):
    fields, body = split_front_matter(
        set_fields(edit[0], {"description": summary, "keywords": keywords})
    )
    assert fields.get("description", fields.get("Description")) == summary
    assert (fields["keywords"], body.strip()) == (keywords, split_front_matter(edit[0])[1].strip())


def test_an_edit_that_would_change_another_field_is_refused():
    with pytest.raises(ValueError, match="without changing something else"):
        set_fields("---\ndescription: &d ''\nlead: *d\n---\n", {"description": "New"})


def test_aliases_cannot_stand_for_gigabytes():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    with pytest.raises(ValueError, match="aliases repeat too much"):
        split_front_matter(f"---\na0: &a0 x\n{levels}---\n")


def test_of_two_spellings_of_a_field_the_one_that_is_read_is_set():
    text = "---\nDescription:\ndescription: Old\nDESCRIPTION: ''\n---\n"
    assert pick(split_front_matter(text)[0], "description") == "Old"
    assert set_fields(text, {"description": "New"}) == text.replace("Old", '"New"')


def test_front_matter_with_stray_carriage_returns_is_refused():
    with pytest.raises(ValueError, match="mixes CR line ends"):
        set_fields("+++\ra = 1\r+++\rText\n", {"description": "New"})


def test_what_a_generator_may_take_for_front_matter_is_not_pushed_into_the_body():
    with pytest.raises(ValueError, match="cannot tell whether"):
        set_fields("---\ncover image: a.png\n---\nText", {"description": "New"})
