import json
import pickle
import random

import pytest

from summarizer_plugin import Frequencies, Learnt, Summarizer
from summarizer_plugin.evaluation import Example
from summarizer_plugin.learning import examples as sampling
from summarizer_plugin.readers import read_corpus
from tests.methods.samples import run, write_corpus

SUBJECTS = {
    "Beekeeping": "hive queen honey swarm nectar wax drone comb",
    "Databases": "index query table schema backup replica column cursor",
    "烘焙": "酵母 麵粉 烤箱 麵團 奶油 吐司 蛋糕 餅乾",
}


def post(number, tag, summary=-1):
    """Twelve sentences on one subject. The author's summary is one of them."""
    words, draw = SUBJECTS[tag].split(), random.Random(number).sample
    form = "The {} of a {} needs its {} by day {}." if tag.isascii() else "{}和{}要配{}，放{}天。"
    sentences = [form.format(*draw(words, 3), 20 * number + n) for n in range(12)]
    body = "\n\n".join(sentences)
    return {
        "id": number,
        "title": "Notes",
        "body": body,
        "summary": sentences[summary],
        "tags": [tag],
    }


SITE = [post(number, tag) for number, tag in enumerate([*SUBJECTS] * 12)]
NEW = post(99, "Beekeeping")


@pytest.fixture(scope="module")
def learnt():
    return Summarizer().learn(SITE)


def test_summaries_follow_the_authors_habit(learnt):
    assert NEW["summary"] not in Summarizer().summarize(NEW["body"], "Notes").summary
    assert NEW["summary"] in Summarizer(learnt=learnt).summarize(NEW["body"], "Notes").summary
    report = learnt.report
    assert (report.posts, report.summaries, report.tagged_posts, report.tags) == (36, 36, 36, 3)
    assert report.weights_kept
    assert report.learnt_score > report.shipped_score


def test_weights_that_do_no_better_are_not_kept():
    summarize = Summarizer().summarize
    statistics = Frequencies()
    summarizer = Summarizer(statistics=statistics)
    assert not summarizer.learn(
        [{**each, "summary": "Unlike."} for each in SITE]
    ).report.weights_kept
    assert summarizer.summarize(NEW["body"], "Notes") == summarize(NEW["body"], "Notes")
    assert summarizer.statistics is statistics


def test_a_few_summaries_are_not_tried():
    report = Summarizer().learn(SITE[:3]).report
    assert (report.summaries, report.learnt_score, report.weights_kept) == (3, None, False)


@pytest.mark.parametrize("tag", SUBJECTS)
def test_a_post_gets_the_tag_of_posts_like_it_then_new_ones(learnt, tag):
    result = Summarizer(learnt=learnt).summarize(post(99, tag)["body"])
    assert result.tags[0] == tag
    assert set(result.tags[1:]) <= set(result.keywords)


def test_a_post_unlike_the_others_gets_none_of_their_tags(learnt):
    result = Summarizer(learnt=learnt).summarize("Tides follow the moon. The tides are strong.")
    assert result.tags == result.keywords


def test_the_sites_tags_as_they_are_now(learnt):
    result = Summarizer(learnt=learnt).summarize(NEW["body"] + " Clover helps.")
    assert result.suggest_tags(["beekeeping", "Hives", "love"], 9)[:2] == ["beekeeping", "Hives"]
    assert "Beekeeping" not in result.suggest_tags(["Databases"])
    assert {"hive", "love"}.isdisjoint(result.suggest_tags(["Hives", "love"], 9))


def test_what_was_learnt_survives_json_and_pickle(learnt):
    loaded = Learnt.from_json(json.loads(json.dumps(learnt.to_json())))
    assert loaded == learnt == pickle.loads(pickle.dumps(learnt))
    plain = Summarizer()
    document = plain.analyze(NEW["body"], title="Notes")
    one, other = (plain.summarize_document(document, learnt=each) for each in (learnt, loaded))
    assert (one, one.tags) == (other, other.tags)


def test_another_version_is_ignored_and_damage_is_named(learnt):
    assert Learnt.from_json({**learnt.to_json(), "version": 1}) == Learnt()
    with pytest.raises(ValueError, match="to_json"):
        Learnt.from_json({**learnt.to_json(), "tags": 3})


def test_records_and_examples_teach_the_same_in_any_order(learnt, tmp_path):
    path = write_corpus(tmp_path, [{**each, "keywords": each["tags"]} for each in SITE[::-1]])
    assert Summarizer().learn(read_corpus(path)) == learnt
    assert Summarizer().learn(map(Example.of, read_corpus(path))) == learnt


def test_a_large_site_is_sampled(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TAGGED", 4)
    monkeypatch.setattr(sampling, "MOST_SUMMARIES", 2)
    assert sampling.sample(SITE) == sampling.sample(SITE[::-1])
    assert len(sampling.sample(SITE)) == 4


@pytest.mark.parametrize(
    ("examples", "message"),
    [("text", "a list"), ([{"body": "A."}, {}], 'example 2: "body"'), ([7], "example 1: expected")],
)
def test_a_bad_example_is_named(examples, message):
    with pytest.raises(ValueError, match=message):
        Summarizer().learn(examples)


@pytest.mark.parametrize(
    "examples",
    [[], [{"body": "", "summary": "A.", "tags": ["!"]}], [{"body": "- a", "summary": "a"}] * 9],
)
def test_next_to_nothing_to_learn_from(examples):
    summarizer = Summarizer()
    assert not summarizer.learn(examples).report.weights_kept
    assert set(summarizer.summarize("").tags) <= {"!"}
    assert "honey" in summarizer.summarize("Bees make honey.").tags


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_command(tmp_path, jobs):
    (tmp_path / "site").mkdir()
    examples = write_corpus(tmp_path / "site", [*SITE, {"id": 0, "body": "A.", "tags": 3}])
    posts = write_corpus(tmp_path, [NEW])
    result = run("batch", str(posts), "--learn-from", str(examples), "--jobs", jobs)
    assert json.loads(result.stdout)["tags"][0] == "Beekeeping"
    assert (result.exit_code, 'line 37: "tags"' in result.stderr) == (1, True)
    assert "tags" not in json.loads(run("batch", str(posts)).stdout)


def test_a_folders_drafts_teach_nothing(tmp_path):
    (folder := tmp_path / "posts").mkdir()
    for name, extra in (("open", ""), ("secret", "draft: true\n")):
        text = f"---\ntitle: Hives\ntags: [{name}]\n{extra}---\n{NEW['body']} Open and secret."
        (folder / f"{name}.md").write_text(text)
    posts = write_corpus(tmp_path, [{"id": 1, "body": NEW["body"] + " Open and secret."}])
    tags = json.loads(run("batch", str(posts), "--learn-from", str(folder)).stdout)["tags"]
    assert ("open" in tags, "secret" in tags) == (True, False)


@pytest.mark.parametrize("command", ["batch", "evaluate"])
def test_a_bad_method_is_a_usage_error(tmp_path, command):
    assert run(command, str(write_corpus(tmp_path, [NEW])), "--method", "magic").exit_code == 2
