import json

import pytest
from django.core.management import CommandError

from tests.host.helpers import BEES, TIDES, manage, post, registered

pytestmark = pytest.mark.usefixtures("site")


def scores(*arguments):
    (rows,) = json.loads(manage("evaluate", "--json", *arguments)).values()
    return {row["method"]: row for row in rows}


def test_only_what_authors_wrote_on_published_posts_is_scored():
    post(BEES, summary=BEES)
    post(TIDES)  # its summary is generated
    post(TIDES, summary="Quite another thing.", status="draft")
    rows = scores("--method", "density")
    assert list(rows) == ["(current)", "density", "lead-3", "tf-idf", "textrank"]
    assert rows["lead-3"]["texts"] == 1
    assert rows["lead-3"]["scores"]["rouge_2"] == 100


def test_the_sample_is_the_newest_and_the_sites_limits_apply():
    post(TIDES, summary="Quite another thing.")
    post(BEES, summary="Bees gather nectar from clover and turn it into honey.")
    with registered(method="density", max_sentences=1):
        assert scores("--sample", "1")["(current)"]["scores"]["rouge_1"] == 100
        assert scores()["(current)"]["scores"]["rouge_1"] == 50


def test_the_table_names_the_model_and_the_methods():
    post(BEES, summary="On bees.")
    name, heading, *lines = manage("evaluate").splitlines()
    assert name == "default/host.article"
    assert heading.split()[:4] == ["method", "R-1", "R-2", "R-L"]
    assert [line.split()[0] for line in lines[:3]] == ["(current)", "bm25", "classic"]


def test_nothing_to_compare_with_and_an_unknown_method_are_explained():
    post(BEES)
    with pytest.raises(CommandError, match="by its author"):
        manage("evaluate")
    post(BEES, summary="On bees.")
    with pytest.raises(CommandError, match="must be one of bm25"):
        manage("evaluate", "--method", "magic")
