"""Generated text follows its post wherever it is copied, and typed text is never lost."""

import pytest
from django import forms
from django.core import serializers

from summarizer_plugin.django import SummarizerFormMixin, accept
from summarizer_plugin.django.models import Entry
from tests.host.helpers import BEES, TIDES, found, manage, post
from tests.host.models import Article, Tag

pytestmark = pytest.mark.usefixtures("site")

FIELDS = ["title", "body", "summary", "keywords"]
Form = forms.modelform_factory(Article, SummarizerFormMixin, fields=FIELDS)


def as_new(article):
    article.pk, article._state.adding = None, True
    return article


def pasted(article):
    return Article(summary=f"{article.summary}\r\n", keywords=article.keywords)


def rekeyed(article):
    Article.objects.update(id=99)
    return Article.objects.get()


def reloaded(article):
    dump = serializers.serialize("json", [article])
    article.delete()
    next(serializers.deserialize("json", dump)).save()
    return Article.objects.get()


def renamed(article):
    Entry.objects.update(id=f"host.oldname:{article.pk}", label="host.oldname")
    return article


COPIES = [as_new, pasted, rekeyed, reloaded, renamed]


def rewritten(article):
    article.body, article.status = TIDES, "published"
    article.save()
    return Article.objects.get(pk=article.pk)


def opened(article):
    """What a browser would send back if the editor touched nothing."""
    form = Form(instance=Article.objects.get(pk=article.pk))
    data = {name: form[name].value() for name in FIELDS}
    return data | {f"initial-{name}": data[name] for name in ("summary", "keywords")}


def submit(data, article=None, **changes):
    saved = Form(data | changes, instance=article and Article.objects.get(pk=article.pk)).save()
    return Article.objects.get(pk=saved.pk)


@pytest.mark.parametrize("copy", COPIES)
def test_a_copys_generated_text_follows_its_new_body(copy):
    original = post(status="draft")
    keywords, copied = original.keywords, rewritten(copy(original))
    assert copied.summary.startswith("Tides")
    assert not set(copied.keywords) & set(keywords)
    assert found("nectar") == []


@pytest.mark.parametrize("copy", COPIES)
def test_a_copys_typed_and_accepted_text_stays(copy):
    original = post(keywords=["mine"])
    accept(original, ["summary"])
    summary, copied = original.summary, rewritten(copy(original))
    assert (copied.summary.strip(), copied.keywords) == (summary, ["mine"])


def test_typed_text_stays_when_another_post_is_given_the_same():
    sentence = "Bees gather nectar."
    typed = post(TIDES, summary=sentence)
    assert post(sentence).summary == sentence
    manage("sync", "--force")
    assert rewritten(typed).summary == sentence


def test_one_typed_keyword_stays_though_another_post_was_given_it():
    given = post("Honey.", title="Honey").keywords
    assert len(given) == 1
    assert post(TIDES, keywords=given).keywords == given


def test_an_editor_may_cut_a_summary_back_to_an_earlier_one():
    article = post("Bees gather nectar.")
    earlier = article.summary
    longer = submit(opened(article), article, body=f"{earlier} Wax seals the cells.")
    assert longer.summary != earlier
    assert submit(opened(article), article, summary=earlier).summary == earlier
    assert submit(opened(article), article, body=TIDES).summary == earlier


@pytest.mark.parametrize("shown", ["generated", "blank", "typed"])
def test_an_older_tab_that_left_the_field_alone_keeps_what_was_typed_since(shown):
    article = post(summary="An old line." if shown == "typed" else "")
    tab = opened(article) | ({"summary": "", "initial-summary": ""} if shown == "blank" else {})
    submit(opened(article), article, summary="Typed since.")
    saved = submit(tab, article, title="New")
    assert (saved.title, saved.summary) == ("New", "Typed since.")


def test_a_stale_instance_keeps_what_was_typed_since():
    stale = post()
    Article.objects.update(summary="Typed since.")
    assert rewritten(stale).summary == "Typed since."


def test_a_form_clears_and_hands_back():
    article = post(summary="Mine.")
    assert submit(opened(article), article, summary="").summary.startswith("Bees")


def test_save_as_new_never_shows_the_other_posts_words(request):
    data = opened(post(status="draft"))
    request.getfixturevalue("queued")
    copy = submit(data, body=TIDES)
    assert (copy.summary, copy.keywords) == ("", [])


def test_clearing_a_tags_posts_marks_them():
    article, tag = post(BEES), Tag.objects.create(name="zanzibar")
    tag.article_set.add(article)
    before = Entry.objects.get().revision
    tag.article_set.clear()
    assert Entry.objects.get().revision > before
    assert "to update: 0" in manage("sync", "--dry-run")


@pytest.mark.parametrize("is_stale", [False, True])
def test_with_no_form_a_cut_summary_is_told_from_a_stale_one(is_stale):
    first = post("Bees gather nectar.")
    article = Article.objects.get()
    article.body += " Wax seals the cells."
    article.save()
    assert article.summary.startswith(f"{first.summary} ")
    article.summary = first.summary
    (first if is_stale else article).save()
    assert rewritten(Article.objects.get()).summary == (
        TIDES if is_stale else "Bees gather nectar."
    )
