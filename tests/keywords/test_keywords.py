import pytest

from summarizer_plugin import Frequencies, MissingExtra, Summarizer, summarize


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("我用 F# 写脚本。F# 的类型很严格。", "F#"),
        ("C++ builds slowly. We cache C++ objects. Vue.js is separate.", "C++"),
        ("Ferries use GraphQL. We like GraphQL, and graphql likes us.", "GraphQL"),
        ("Heat pumps warm homes. A heat pump hums. Our heat pump is old.", "heat pump"),
        ("The piñata broke. Our piñata held sweets. Children love a piñata.", "piñata"),
        ("颱風帶來豪雨。颱風過後停電。大家都在等颱風離開。", "颱風"),
        ("玛丽·居里发现了镭。玛丽·居里两次获奖。", "玛丽·居里"),
        ("消息队列可以削峰。消息队列也会积压。我们监控消息队列。", "消息队列"),
    ],
)
def test_the_subject_is_spelt_as_the_author_spelt_it(text, keyword):
    assert keyword in summarize(text).keywords


def test_no_keyword_is_a_near_copy_of_another():
    text = "Heat pumps warm homes. A heat pump hums. The pump moves heat. Pumps need power."
    keywords = [keyword.lower() for keyword in summarize(text, "Heat pumps", keywords=9).keywords]
    assert [word.rstrip("s") for word in keywords if "pump" in word] == ["heat pump"]


def test_numbers_and_function_words_are_not_keywords():
    assert summarize("我们在 2031 年买了它。2031 年的 Raspberry。", keywords=1).keywords == [
        "Raspberry"
    ]


@pytest.mark.parametrize(
    ("word", "text"),
    [
        (
            "Fernhill",
            "At Fernhill, ferns grow. Moss, ivy and sedge spread at Fernhill. Visit Fernhill.",
        ),
        ("苗圃", "苗圃里有蕨类。苗圃的苔藓和常春藤很多。欢迎来苗圃。"),
    ],
)
def test_a_word_in_every_post_is_a_keyword_only_of_a_post_about_it(word, text):
    site = Frequencies(20, dict.fromkeys(Summarizer().terms(word), 20))
    with_statistics = Summarizer(keywords=2, statistics=site)
    assert word in Summarizer(keywords=2).summarize(text).keywords
    assert word not in with_statistics.summarize(text).keywords
    assert word in with_statistics.summarize(text, title=word).keywords


def test_traditional_and_simplified_have_the_same_terms():
    terms = Summarizer().terms
    assert (
        terms("這個資料庫的查詢速度") == terms("这个资料库的查询速度") == ["资料库", "查询", "速度"]
    )


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_a_dictionary_belongs_to_one_summarizer(segmenter):
    if segmenter == "jieba":
        pytest.importorskip("jieba", reason="needs the jieba extra")
    own = Summarizer(dictionary=["雨水花园", "rain barrel"], segmenter=segmenter)
    assert own.terms("雨水花园的 Rain Barrel") == ["雨水花园", "rain_barrel"]
    assert Summarizer().terms("雨水花园的 Rain Barrel") == ["雨水", "花园", "rain", "barrel"]


def test_a_user_word_never_splits_a_longer_one():
    summarizer = Summarizer(dictionary=["go", "数据"])
    assert summarizer.terms("Django 和 Go 的数据库") == ["django", "go", "数据库"]


def test_stop_words_cover_their_other_forms():
    summarizer = Summarizer(stop_words=["Gardening", "雨水"])
    assert summarizer.terms("gardens need 雨水和阳光") == ["need", "阳光"]


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setattr("summarizer_plugin.errors.find_spec", lambda name: None)
    with pytest.raises(MissingExtra, match=r"pip install .summarizer-plugin\[jieba\]"):
        Summarizer(segmenter="jieba")


def test_a_short_post_is_tagged_with_its_subject_not_with_chance_phrases():
    text = (
        "The jar smelt of vinegar. My sourdough starter had stalled.\n\n"
        "Rye flour revived the starter. The kettle supplied water. I now keep rye flour at hand."
    )
    keywords = summarize(text, "Repairing a sourdough starter", keywords=2).keywords
    assert sorted(keywords) == ["rye flour", "sourdough starter"]


@pytest.mark.parametrize(
    ("title", "text", "keyword"),
    [
        ("CI/CD at home", "We run CI/CD daily. Good CI/CD needs tests and/or luck.", "CI/CD"),
        ("Funding R&D", "Our R&D is cheap. We fund R&D from sales.", "R&D"),
        ("选一件T恤", "这件T恤很薄。纯棉的T恤更吸汗。", "T恤"),
    ],
)
def test_a_name_with_a_mark_or_a_letter_stays_whole(title, text, keyword):
    assert summarize(text, title).keywords[0] == keyword


@pytest.mark.parametrize(
    ("text", "subject", "filler"),
    [
        (
            "缓存很重要。缓存直接提供结果，这很重要。网站离不开缓存，它直接提供页面。",
            "缓存",
            "重要 直接 提供 离不开",
        ),
        (
            "快取很重要。快取直接提供結果，這很重要。網站離不開快取，它直接提供頁面。",
            None,
            "重要 直接 提供 離不開",
        ),
        (
            "IMHO bees communicate well. We manage bees, and IMHO they communicate as we manage.",
            "bees",
            "IMHO communicate manage",
        ),
    ],
)
def test_verbs_adjectives_and_chat_are_not_keywords(text, subject, filler):
    keywords = summarize(text).keywords
    assert keywords
    assert subject is None or subject in keywords
    assert not any(word in keyword for word in filler.split() for keyword in keywords)


def test_an_irregular_participle_can_open_a_keyword_but_not_be_one():
    text = "A worn chain slips. The cog is worn too. It looks worn. Replace a worn chain early."
    keywords = summarize(text, "Cycling basics").keywords
    assert "worn chain" in keywords
    assert not {"worn", "basics"} & {*keywords}
