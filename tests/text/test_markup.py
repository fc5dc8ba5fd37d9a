import pytest

from summarizer_plugin import MAX_TEXT_CHARS, Summarizer, TextTooLong, summarize

analyze = Summarizer().analyze


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "## Tides\n\nThe *moon* pulls [the sea](/sea) `up`.[^a]\n\n[^a]: Mostly.",
            "The moon pulls the sea up.",
        ),
        (
            "Tides\n=====\n\n[TOC]\n\nSeas rise.\n\n    indented()\n\n~~~\nfenced()\n~~~",
            "Seas rise.",
        ),
        ("---\ntitle: Tides\n---\nSeas rise.", "Seas rise."),
        ("![](a.png)\n*The harbour at dawn.*\n\nSeas rise.", "Seas rise."),
        ("**High water**\n\nSeas rise.\n\n[Tide tables](/t)", "Seas rise."),
        ('{{< video id="3" >}}\n\nSeas [rise]({{< ref "x" >}}).\n{: .wide}', "Seas rise."),
        ("{% highlight c %}\nint tide;\n{% endhighlight %}\n\nSeas rise.", "Seas rise."),
        ("Write `{{ tide }}` there.", "Write {{ tide }} there."),
        ("::: tip\nSeas rise.\n:::\n\n$$\nh = a t\n$$", "Seas rise."),
        ("> [!NOTE]\n> Seas [[rise]].", "Seas rise."),
        ("**注意：**涨潮很快[1]。", "注意：涨潮很快。"),
        (
            "<p>Seas&nbsp;<i>r</i>ise.<p>Boats &amp; buoys<br>float.",
            "Seas rise.|Boats & buoys float.",
        ),
        ("<nav>Home</nav><p hidden>No.</p><p>Seas rise.</p><script>go()</script>", "Seas rise."),
        ("<ul><li>Seas rise.<ul><li>Boats float.</ul></ul>", "Seas rise.|Boats float."),
        ('<b>Seas</b> rise.\n\n[caption id="1"]A buoy.[/caption]', "Seas rise."),
        ("<p>海水上涨，\n  小船浮起。</p>", "海水上涨，小船浮起。"),
        (
            "<table><td>An old page keeps all of its prose in one cell.</table>",
            "An old page keeps all of its prose in one cell.",
        ),
        (
            "The harbour master rings the\nbell at noon.\n\nBoats return.",
            "The harbour master rings the bell at noon.|Boats return.",
        ),
        ("港务员每天中午都会准时敲响\n码头上的钟。", "港务员每天中午都会准时敲响码头上的钟。"),
        ("海水涨上来了\n小船都回港了", "海水涨上来了|小船都回港了"),
        ("　　海水上涨。\n　　小船回港。", "海水上涨。|小船回港。"),
        ("Keep a Map<Tide> while x < y.", "Keep a Map<Tide> while x < y."),
        ("\x1b[31mSeas\x1b[0m ri\u200bse.\x00", "Seas rise."),
    ],
)
def test_prose(source, expected):
    assert analyze(source).sentences == expected.split("|")


def test_text_is_all_that_a_reader_sees():
    source = (
        "# Tides\n\nSeas rise. Boats float.\n\n- Neap\n\n| Port |\n| - |\n| Brest |\n\n```\nx\n```"
    )
    assert analyze(source).text == "Tides\nSeas rise. Boats float.\nNeap\nPort\nBrest"


def test_the_more_mark_sets_the_teaser_apart():
    blocks = analyze("Seas rise.\n\n<!-- more -->\n\nBoats float.").blocks
    assert [block.teaser for block in blocks] == [True, False]


def test_text_is_normalised():
    assert analyze("\ufeffCafe\u0301 opens.\r\n\r\n\r\nTea too.").text == "Café opens.\nTea too."


def test_the_size_limit():
    assert summarize("a" * MAX_TEXT_CHARS, max_chars=4).summary == "aaa…"
    with pytest.raises(TextTooLong, match="2,000,000"):
        summarize("a" * (MAX_TEXT_CHARS + 1))


@pytest.mark.parametrize(
    "source",
    [
        "<div>" * 50_000,
        ">" * 50_000 + " deep",
        "<p>" + "".join(f"<i id={n}>" for n in range(400)) + "<p>x" * 9000,
        "<p>" + "".join(f'<b id=">{n}">' for n in range(500)) + "<p>x" * 900,
        "<p " + " ".join(f"a{n}" for n in range(9000)) + ">x</p>",
        "|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 1000,
    ],
    ids=["elements", "quotations", "formatting", "short formatting", "attributes", "cells"],
)
def test_markup_that_would_take_quadratic_time_is_refused(source):
    with pytest.raises(TextTooLong, match=r"nested|attributes|rows"):
        summarize(source)


@pytest.mark.parametrize(
    "source",
    [
        '<p><font color="red">Seas rise.' * 3000,
        "".join(f'<p><a href="/{n}">Seas rise.' for n in range(3000)),
        "Seas rise.\n\n" + "|a" * 40 + "\n" + "|-" * 40 + "\n" + ("|" * 41 + "\n") * 1000,
    ],
    ids=["an unclosed font", "unclosed links", "empty cells"],
)
def test_what_old_editors_and_spreadsheets_write_is_not_refused(source):
    assert summarize(source).summary == "Seas rise."


def test_long_sloppy_html_is_not_refused():
    assert analyze("<p>Seas <b>rise</b>.<br><img src=a>" * 5000).text.count("rise") == 5000


def test_code_blocks_are_kept_apart_for_search():
    document = Summarizer().analyze(
        "Run it.\n\n```sh\nmake all\n  make test\n```\n\n{% comment %}secret{% endcomment %}\n\n"
        "<div hidden><pre>secret</pre></div>\n\n<pre>one<br>two</pre>"
    )
    assert document.code == "make all\n  make test\none\ntwo"
    assert document.text == "Run it."
    assert "test" not in document.vocabulary


def test_only_the_line_next_to_a_picture_is_its_caption():
    text = "![](a.png)\n\n**A buoy**\n\n![](b.png)\n\nSeas rise.\n\n**Moorings**\n\nBoats float."
    roles = [block.role for block in analyze(text).blocks]
    assert roles == ["other", "paragraph", "heading", "paragraph"]
