import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer_plugin import Summarizer, TextTooLong, summarize
from summarizer_plugin.text import FORMATS, visible_html

analyze = Summarizer().analyze


@pytest.mark.parametrize("format", ["auto", "markdown"])
@pytest.mark.parametrize(
    "unseen",
    [
        "[hide]Secret.[/hide]",
        "[HIDE]\n\nSecret.\n\n```\nsecret\n```\n\n[/HIDE]",
        "[hide]a [hide]b[/hide] secret[/hide]",
        '[members_only level="2"]Secret.[/members_only]',
        "[rihide]Secret.[/rihide]",
        "%% Secret. %%",
        "%%\nOne.\n\nSecret.\n%%",
        "{/* Secret {x}. */}",
        "{# Secret. #}",
        "{{/* Secret {x}. */}}",
        "{% comment %}Secret.{% endcomment %}",
        "{%- hide -%}Secret.{%- endhide -%}",
        '{{% hugo-encryptor "pw" %}}Secret.{{% /hugo-encryptor %}}',
        "{::comment}Secret.{:/comment}",
        "<!-- One.\n\nSecret. -->",
        '<span style="DISPLAY : none">Secret.</span>',
        '<div class="x d-none"><pre>secret</pre></div>',
        "export const secret = {\n  a: 1,\n\n  secret: 2,\n};",
        "* secret\n{:toc}",
    ],
)
def test_what_readers_never_see(unseen, format):
    source = f"Seas rise.\n\n{unseen}\n\nBoats float."
    document = analyze(source, format=format)
    assert (document.text, document.code) == ("Seas rise.\nBoats float.", "")
    assert "secret" not in visible_html(source, format).lower()


@pytest.mark.parametrize("opening", ["[hide]", "{% comment %}", "%%\n"])
def test_hidden_text_that_is_never_closed_runs_to_the_end(opening):
    assert analyze(f"Seas rise.\n\n{opening}Secret.").text == "Seas rise."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>现价<del>5999</del>4999元。</p>", "现价4999元。"),
        ("改到~~周五，~~周六。", "改到周六。"),
        (
            "<p>It holds 10<sup>6</sup> m<sup>3</sup> of sand.<sup>2</sup></p>",
            "It holds 10⁶ m³ of sand.",
        ),
        ("The fit has $R^2$ near $\\alpha - 1$.", "The fit has R² near α - 1."),
        ("The mean is \\(\\frac{a_1}{n}\\) here.", "The mean is […] here."),
        ("Tea costs $5 and cake costs $10.", "Tea costs $5 and cake costs $10."),
        ("Set *both* $HOME/$USER paths.", "Set both $HOME/$USER paths."),
        ("See {% post_link tides 'my primer' %} first.", "See my primer first."),
        ("Welcome to {{ site.title }}, friend.", "Welcome to […], friend."),
        ("{% include a.html %} Seas {{< b >}}rise{{< /b >}}.", "Seas rise."),
        ("[row][col a=1]Seas rise.[/col][col]Boats float.[/col][/row]", "Seas rise.|Boats float."),
        ("She said [sic] and [left].", "She said [sic] and [left]."),
        (
            "See [[Tides#Neap]] or [[Moon|the moon]].![[a.png]] ^a1b2c3",
            "See Tides > Neap or the moon.",
        ),
        ("Done :tada: at 10:30:15 by a:b:c.", "Done 🎉 at 10:30:15 by a:b:c."),
        ("Use :+1: or :thumbs_up: or :heart: but :no_such:.", "Use 👍 or 👍 or ❤️ but :no_such:."),
        ('!!! tip "Title"\n    Seas rise.\n\nBoats float.', "Seas rise.|Boats float."),
        ("<p>春天来得晚，</p><p>茶少了三成。</p>", "春天来得晚，茶少了三成。"),
        ("Title: Tides\nDate: 2020-03-01\n\nSeas rise.", "Seas rise."),
        ("Date: 3 May.\n\nSeas rise.", "Date: 3 May.|Seas rise."),
    ],
)
def test_prose(source, expected):
    assert analyze(source).sentences == expected.split("|")


def test_a_sentence_with_a_gap_is_passed_over():
    text = "The mean is $\\sum_i x_i / n$ for any sample.\n\nOutliers pull it far."
    assert summarize(text, "The mean of a sample").summary == "Outliers pull it far."


def test_tags_in_code_are_left_alone():
    code = "%% a %% {{ b }} $c$ [hide]d[/hide] :tada: **e，**f"
    for source in (f"```\n{code}\n```", f"{{% highlight c %}}\n{code}\n{{% endhighlight %}}"):
        assert analyze(source).code == code


def test_the_page_keeps_what_blocks_leave_out():
    source = "**注意：**涨潮[^1] ~~快~~ $a_1 * b_2$ ![浪]({{ site.url }}/a.png)\n\n[^1]: 每天两次。"
    html = visible_html(source, "markdown")
    for part in (
        "<strong>注意：</strong>",
        "<sup",
        "<del>快",
        "$a_1 * b_2$",
        'src="/a.png"',
        "两次",
    ):
        assert part in html
    assert visible_html("a < b\n\nc", "text") == "<p>a &lt; b</p>\n<p>c</p>"


@pytest.mark.parametrize("unit", ["好。", "a\n\n", "- a\n", "好\n"])
def test_endless_tiny_pieces_are_searchable_but_not_all_ranked(unit):
    document = analyze(unit * 20_000 + "\n\nThe lighthouse.")
    assert len(document.sentences) < 10_000
    assert document.text.endswith("The lighthouse.")
    assert "lighthous" in document.vocabulary


def test_a_large_table_leaves_room_for_the_prose_after_it():
    table = "| a | b |\n| - | - |\n" + "| 1 | 2 |\n" * 3000
    assert analyze(table + "\nSeas rise.").sentences == ["Seas rise."]


def test_endless_tags_are_refused():
    with pytest.raises(TextTooLong, match="too many template tags"):
        analyze("[a]b[/a]" * 5000)


PIECES = (
    "{{< a >}}|{{< /a >}}|{% note %}|{% endnote %}|{{ b }}|[code]|[/code]|[math]|[/math]|$|$$"
    "|\\(|\\)|==|```|`|\n|\n\n|    |!!! a|<!-- more -->|<sup>|<pre>|<br>|<p>|<td>|Bees|好，|. "
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=20), st.sampled_from(FORMATS))
def test_no_inner_mark_reaches_a_reader(pieces, format):
    document = analyze("".join(pieces), format=format)
    shown = document.text + document.code + visible_html("".join(pieces), format)
    assert set(shown).isdisjoint("\ufdd0\ufdd1")
    assert all(block.text == block.text.strip() != "" for block in document.blocks)
