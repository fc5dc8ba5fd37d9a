import pytest
from django.core import checks as django_checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db.models import Q

from summarizer_plugin.django import checks, search
from summarizer_plugin.django.models import MissedSearch
from summarizer_plugin.django.queries import misses
from tests.host.helpers import registered
from tests.host.models import Tag


def the_error():
    (error,) = django_checks.run_checks(tags=["summarizer"])
    return f"{error.id} {error.msg} {error.hint}"


def test_a_sound_site_passes_and_needs_no_migration(site):
    assert django_checks.run_checks() == []
    call_command("makemigrations", "summarizer", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("celery", "E001 SUMMARIZER must be a dict"),
        ({"QUEU": "celery"}, "Did you mean 'QUEUE'"),
        ({"QUEUE": "rq"}, "Choose from: celery, inline"),
        ({"SWEEP_SECONDS": 0}, "positive"),
        ({"SYNONYMS": ["a", "b"]}, "list of lists"),
        ({"INDEX": {"BACKEND": "elastic"}}, "Did you mean 'elasticsearch'"),
        ({"INDEX": {"URL": "http://u:p@localhost"}}, "sqlite index has no setting 'URL'"),
        ({"INDEX": {"BACKEND": "opensearch"}}, "has no URL"),
        ({"INDEX": {"BACKEND": "opensearch", "URL": "x", "NAME": "My Blog"}}, "lower-case"),
    ],
)
def test_wrong_settings(settings, given, expected):
    settings.SUMMARIZER = given
    assert expected in the_error()


def test_a_missing_extra(settings, monkeypatch):
    monkeypatch.setattr(checks, "find_spec", lambda name: None)
    settings.SUMMARIZER = {"QUEUE": "celery"}
    assert 'pip install "summarizer-plugin[celery]"' in the_error()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"body": "bdy"}, "Did you mean 'body'"),
        ({"format": "markdwn"}, "Did you mean 'markdown'"),
        ({"summary": "views"}, "is a IntegerField"),
        ({"summary": "body"}, "already in use"),
        ({"keywords": 8}, "keyword_count"),
        ({"category": "category"}, "category__name"),
        ({"tags": "tags__nam"}, "not a field"),
        ({"date": "title"}, "not a date"),
        ({"published": Q(state="live")}, "'state'"),
        ({"published": lambda: True}, "must give a Q"),
        ({"max_char": 5}, "Did you mean 'max_chars'"),
        ({"method": "best"}, "'best'"),
        ({"databases": ["nowhere"]}, "no database 'nowhere'"),
    ],
)
def test_wrong_registrations(options, expected):
    with registered(**options):
        assert expected in the_error()


def test_an_unregistered_model():
    with pytest.raises(ImproperlyConfigured, match=r"host\.Tag is not registered"):
        search(Tag, "honey")


def test_missed_searches_are_bounded_and_impersonal(db, monkeypatch):
    monkeypatch.setattr(MissedSearch, "MOST", 3)
    for query in ["Yak  wool", "yak wool\0", "a", "b", "c", "d", "me@example.com", "138 0013 8000"]:
        misses.record_miss(query)
    kept = dict(MissedSearch.objects.values_list("query", "count"))
    assert kept == {"yak wool": 2, "a": 1, "d": 1}
