import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizer_plugin import Frequencies, Ranking, Summarizer, summarize

TITLE = "Repairing a sourdough starter"
POST = """\
My kitchen was cold all through March. The jar on the shelf smelt of vinegar and did nothing else.

In this post I explain how I repaired a sluggish sourdough starter with rye flour and warm water.

## Feeding

Rye flour carries more wild yeast than white flour does. I fed the starter twice a day for a week.
The kettle supplied water at blood heat. A rubber band marked the level each morning.

## Baking

The first loaf was dense. The second loaf rose well, and the neighbours ate most of it.
"""
PURPOSE = POST.split("\n\n")[1]
CHINESE = "雨水花园可以收集屋顶的雨水，让它慢慢渗入土壤。"
ENGLISH = "A rain garden collects water from the roof and lets it soak into the soil."


def test_the_sentence_that_states_the_purpose_beats_the_opening():
    result = summarize(POST, TITLE, max_sentences=1)
    assert result.summary == PURPOSE
    assert [each.text for each in result.sentences if each.chosen] == [PURPOSE]


def test_weak_sentences_do_not_pad_a_summary_unless_asked_for():
    assert summarize(POST, TITLE).summary == PURPOSE
    longer = POST + "".join(f"Loaf {number} was edible. " for number in range(40))
    assert 300 < len(summarize(longer, TITLE, max_chars=900).summary) <= 900
    assert sum(each.chosen for each in summarize(POST, TITLE, max_sentences=4).sentences) == 4
    assert sum(each.chosen for each in summarize(POST, TITLE, ratio=1 / 3).sentences) == 3


def test_the_reasons_add_up_to_the_scores():
    result = summarize(POST, TITLE)
    totals = [sum(result.explain(index).values()) for index in range(len(result.sentences))]
    expected = [math.exp((total - max(totals)) / 3) for total in totals]
    assert [each.score for each in result.sentences] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("unfit", "prose"),
    [
        ("Posted by Ada Lin on 3 May.", ENGLISH),
        ("*This rain garden story first appeared in a parish magazine.*", ENGLISH),
        ("Subscribe to my rain garden letter!", ENGLISH),
        ("Photo: a rain garden in spring.", ENGLISH),
        ("A rain garden needs these tools:", ENGLISH),
        ("The rain garden plan is shown below.", ENGLISH),
        ("Rain garden plans are at https://example.com/plans today.", ENGLISH),
        ("Rain gardens, part two", ENGLISH),
        ("林阿花，雨水花园工程师，园艺协会成员。", CHINESE),
        ("林阿花 雨水花园工程师，多年园艺经验。", CHINESE),
        ("本文是雨水花园系列第二篇，作者林阿花。", CHINESE),
        ("本文已归档到雨水花园手册中。", CHINESE),
        ("You can learn more about rain gardens in that post.", ENGLISH),
        ("Here are two examples of a rain garden.", ENGLISH),
        ("长期致力于雨水花园的推广。", CHINESE),
        ("来源：园艺周刊", CHINESE),
        ("全文共 800 字，阅读需要 3 分钟。", CHINESE),
        ("雨水花园一文转载请注明出处。", CHINESE),
        ("長按二維碼，關注雨水花園公眾號。", CHINESE),
        ("雨水花园的结构如下图。", CHINESE),
        ("網路書店：[《雨水花園》：現在就動手！](https://example.com)", CHINESE),
    ],
)
def test_what_an_editor_would_strike_out(unfit, prose):
    for text in (f"{unfit}\n\n{prose}", f"{prose}\n\n{unfit}"):
        assert summarize(text, "Rain garden 雨水花园").summary == prose


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Clay drains slowly. ", "However, a rain garden still works on it."),
        ("黏土排水很慢。", "因此雨水花园要挖得更宽。"),
        ("黏土排水很慢。", "何况雨水花园还要挖得更宽。"),
    ],
)
def test_a_sentence_that_leans_comes_only_with_the_one_before(first, second):
    title = "Rain garden 雨水花园"
    assert summarize(first + second, title, max_sentences=1).summary == first.strip()
    assert summarize(first + second, title, max_sentences=2).summary == first + second


def test_boilerplate_is_learnt_from_the_site():
    slogan = "Fernhill is a nursery that plans and plants rain gardens."
    posts = [f"{slogan}\n\nBed {name} drains in an hour." for name in ("north", "south", "east")]
    summarizer = Summarizer()
    site = Frequencies.count(summarizer.analyze(post).vocabulary for post in posts)
    assert slogan in summarizer.summarize(posts[0]).summary
    assert Summarizer(statistics=site).summarize(posts[0]).summary == "Bed north drains in an hour."


@pytest.mark.parametrize("text", ["", " \n", "！？…", "![](a.png)", "```\ncode\n```"])
def test_no_prose_gives_no_summary(text):
    result = summarize(text)
    assert (result.summary, result.keywords, result.sentences) == ("", [], [])


def test_a_repeated_sentence_appears_once():
    assert summarize("多喝水。多喝水。早点睡。", max_sentences=3).summary == "多喝水。早点睡。"


def test_a_post_with_only_unfit_sentences_still_has_a_summary():
    assert summarize("- Dig a bed\n- Plant sedges").summary == "Dig a bed. Plant sedges"


@pytest.mark.parametrize(
    "text",
    ["Река разлилась. Мост закрыли.", "강이 넘쳤다. 다리가 닫혔다.", "فاض النهر. أغلق الجسر."],
)
def test_other_languages(text):
    result = summarize(text)
    assert (result.summary, len(result.sentences)) == (text, 2)


def test_the_default_budget_suits_the_language():
    plain, by_sentences = Summarizer(), Summarizer(max_sentences=2)
    assert [plain.budget(plain.analyze(text)) for text in (CHINESE, ENGLISH)] == [120, 300]
    assert by_sentences.budget(plain.analyze(ENGLISH)) is None


class Last:
    def rank(self, document, context):
        return Ranking(range(len(document.sentences)), max_sentences=1)


def test_a_method_of_ones_own():
    assert summarize("Dig. Plant. Water.", method=Last()).summary == "Water."


@pytest.mark.parametrize(
    "options",
    [
        {"format": "rst"},
        {"max_chars": 0},
        {"max_sentences": 1.5},
        {"ratio": 2},
        {"keywords": -1},
        {"method": "magic"},
        {"method": "no.such.Method"},
        {"segmenter": "knife"},
        {"stop_words": "the"},
        {"statistics": 7},
    ],
)
def test_a_bad_option_is_named(options):
    [(name, value)] = options.items()
    with pytest.raises(ValueError, match=f"{name}.*{value}"):
        Summarizer(**options)


def test_text_must_be_a_string():
    with pytest.raises(ValueError, match="text must be a string, not bytes"):
        summarize(b"bytes")


def test_threads_can_share_a_summarizer():
    texts = [f"{POST}\n{CHINESE} Batch b{number} rose." for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Summarizer().summarize, texts)) == list(map(summarize, texts))


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return json.loads(subprocess.check_output(command, env=os.environ | environment))


def test_every_process_gives_the_same_result():
    code = (
        "import json, summarizer_plugin as s;"
        f"r = s.summarize({POST + CHINESE!a}); print(json.dumps([r.keywords, r.sentences]))"
    )
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")


def test_english_loads_no_heavy_package():
    code = (
        "import json, sys, summarizer_plugin as s; s.summarize('Dig a bed. Plant it.');"
        "print(json.dumps(list(sys.modules)))"
    )
    assert {"scipy", "rjieba", "opencc", "django"}.isdisjoint(run_python(code))
