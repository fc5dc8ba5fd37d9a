import pytest

from summarizer_plugin import summarize


@pytest.mark.parametrize(
    "sentence",
    [
        "Consumers subscribe to the topic and read each message once.",
        "The flag first appeared in Linux 5.4.",
        "Pipes burst when it stays below zero.",
        "Thanks to the cache, pages load at once.",
        "IT teams need a written plan.",
        "The team is here to help.",
        "扫码支付每分钟更换令牌。",
        "新的水泵运转自如。",
        "从事件循环的角度看，每个回调都在排队。",
        "但丁用十四年写完了神曲。",
        "長按電源鍵可以重新啟動。",
        "气温降到零度以下水管就会冻裂。",
    ],
)
def test_an_ordinary_sentence_draws_no_objection(sentence):
    opening = "I had tea today. " if sentence.isascii() else "今天天气不错。"
    result = summarize(opening + sentence, max_sentences=1)
    assert (result.objection(1), result.doubt(1)) == ("", "")


def test_the_title_makes_a_notice_the_subject():
    text = "转载请注明出处是最常见的授权条件。许可证各有不同。"
    assert summarize(text, "许可证").objection(0).startswith("notice")
    assert summarize(text, "怎样合法转载").objection(0) == ""


def test_a_notice_in_the_middle_is_only_doubted():
    filler = "".join(f"Bed {number} drains well. " for number in range(12))
    result = summarize(f"{filler}Few people click here when a link says so. {filler}")
    assert (result.objection(12), result.doubt(12)) == ("", "notice, byline or boilerplate")


def test_a_closing_appeal_is_left_out():
    body = "".join(f"Shortcut {n} opens a panel that is otherwise hard to find. " for n in range(9))
    text = f"Xcode has many shortcuts. {body}\n\nHave a tip or trick for Xcode shortcuts?"
    assert "tip or trick" not in summarize(text, "Xcode shortcuts").summary


def test_a_post_is_not_summarised_by_an_epigraph_in_another_language():
    text = (
        "It is a truth universally acknowledged, that a single man must be in want of a wife.\n\n"
        "這本小說寫的是婚姻，也是金錢。"
    )
    assert summarize(text, "重讀傲慢與偏見").summary == "這本小說寫的是婚姻，也是金錢。"


def test_a_sentence_is_not_said_twice_under_a_label():
    sentence = "Rain gardens soak up the water from a roof."
    summary = summarize(f"Summary: {sentence}\n\n{sentence}\n\nDig in spring.").summary
    assert summary.count("soak") == 1


def test_a_whole_sentence_before_a_colon_gets_a_full_stop():
    sentence = "Media queries let an SVG picture adapt itself to the width of any screen"
    assert summarize(f"{sentence}:\n\n```\nx\n```").summary == f"{sentence}."
