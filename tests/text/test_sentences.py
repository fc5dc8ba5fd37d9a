import pytest

from summarizer_plugin import Summarizer
from summarizer_plugin.text import shorten, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Prof. Okafor grows figs.| Mr. Vance buys them.",
        "The U.S. office closed.| We moved to the U.K.| It rained.",
        "J. R. Hartley fished.| Take vitamin D.| It helps.",
        "Bring nuts, figs, etc. and water.| See Fig. 2 first.",
        "Vue.js 3.4 costs $0.00.| npm installs it.| Mail me at example.org today.",
        "Call fmt.Println to print.| Done?!| Yes.",
        "The kettle boiled.|Everyone came down.",
        'He shouted "Run!"| Nobody moved.',
        "It broke (again. Twice!) on Friday.| (We cried.)| Then we slept.",
        "Well... maybe not.| Yahoo! is a name.",
        "1. Boil the water.",
        "雨停了，路还很滑；我们没有出门。|明天呢？|再说吧！",
        "她问：“几点开门？”|没有人回答。",
        "“到了吗？”司机问。",
        "我读了《谁动了奶酪？》（很薄！）和别的书。",
        "版本升到了2.5.|速度更快.|内存更省.",
        "我们使用.NET和配置.yaml文件。",
        "雨が降った。|傘がない。",
        "घर बड़ा है।| बाग़ छोटा है।",
    ],
)
def test_splits(marked):
    expected = [part.strip() for part in marked.split("|")]
    assert split_sentences(marked.replace("|", "")) == expected


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("It fits.", 8, "It fits."),
        ("The ferry left early, so we walked along the shore.", 32, "The ferry left early…"),
        ("So, the ferry left before any of us woke.", 24, "So, the ferry left…"),
        ("It costs about 1,250,000 crowns a year.", 22, "It costs about…"),
        ("We took the night train (slow, cold and full) north.", 36, "We took the night train…"),
        ("渡轮提前离开了码头，我们只好沿着海岸步行。", 15, "渡轮提前离开了码头…"),
        ("我们决定迁移数据库", 9, "我们决定迁移数据库"),
        ("我们决定迁移数据库了", 9, "我们决定迁移…"),
        ("ab👨‍👩‍👧cdefgh", 6, "ab…"),
        ("🇫🇷🇯🇵🇧🇷", 4, "🇫🇷…"),
        ("Unbreakable", 1, "…"),
    ],
)
def test_shorten(text, limit, expected):
    assert shorten(text, limit) == expected


def test_a_cut_summary_keeps_a_dictionary_word_whole():
    text = "我们今年全面采用云边端协同调度方案来管理所有的设备。"
    summary = Summarizer(dictionary=["云边端协同调度"], max_chars=14).summarize(text).summary
    assert summary == "我们今年全面采用…"
