import subprocess
from pathlib import Path

import pytest

from summarizer_plugin import Summarizer
from summarizer_plugin.platforms import Filled, fill, open_platform
from summarizer_plugin.platforms import folder as folder_platform
from summarizer_plugin.readers import read_corpus, read_file
from summarizer_plugin.readers.labels import keywords_of, summary_of
from tests.sites import BODY, POST, contents, run, write

OTHER = "Sourdough needs a lively starter. Feed the starter rye flour twice a day."


def fields(path):
    return read_file(path).fields


def rewrite(path, old=BODY, new=OTHER):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def post(head, body=BODY):
    return f"---\n{head}\n---\n{body}"


@pytest.fixture
def examples(monkeypatch):
    """What the engine is given to learn from."""
    seen, learn = [], Summarizer.learn
    monkeypatch.setattr(Summarizer, "learn", lambda s, given: learn(s, seen.extend(given) or seen))
    return seen


def test_blanks_are_filled_and_a_second_run_does_nothing(tmp_path, examples, monkeypatch):
    write(tmp_path, {"a.md": POST, "b.md": post("description: Mine.\nkeywords: false")})
    assert run("fill", tmp_path).output.endswith("Posts: 1 changed, 1 unchanged.\n")
    assert fields(tmp_path / "a.md")["description"].startswith("Honey bees cluster")
    assert "winter" in " ".join(fields(tmp_path / "a.md")["keywords"])
    assert fields(tmp_path / "b.md") == {"description": "Mine.", "keywords": False}
    before = contents(tmp_path)
    monkeypatch.delattr(Summarizer, "analyze")
    run("fill", tmp_path, "--check")
    run("fill", tmp_path)
    assert contents(tmp_path) == before


def test_a_dry_run_shows_the_changes_and_makes_none(tmp_path):
    before = contents(write(tmp_path, {"a.md": POST}))
    assert "  + summary: Honey bees" in run("fill", tmp_path, "--dry-run").output
    assert "1 would change" in run("fill", tmp_path, "--check", status=1).output
    assert contents(tmp_path) == before


def test_generated_text_follows_the_post_until_an_author_edits_it(tmp_path):
    path = write(tmp_path, {"a.md": POST}) / "a.md"
    run("fill", tmp_path)
    rewrite(path)
    run("fill", tmp_path)
    assert fields(path)["description"].startswith("Sourdough")
    rewrite(path, 'description: "', 'description: "Mine! ')
    path.write_text(path.read_text().rpartition("---\n")[0] + "---\n" + BODY)
    run("fill", tmp_path)
    assert fields(path)["description"].startswith("Mine! Sourdough")
    assert "honey" in " ".join(fields(path)["keywords"]).lower()


def test_generated_text_is_known_in_a_copy_a_renamed_post_and_an_old_version(tmp_path):
    path = write(tmp_path, {"a.md": POST}) / "a.md"
    run("fill", tmp_path, "--keywords", "2")
    first = path.read_text()
    path = path.rename(tmp_path / "b.md")
    run("fill", tmp_path, "--keywords", "2")
    rewrite(path)
    run("fill", tmp_path, "--keywords", "2")
    assert "starter" in " ".join(fields(path)["keywords"])
    write(tmp_path, dict.fromkeys(["b.md", "copy.md"], first.replace(BODY, "Ducks like ponds.")))
    run("fill", tmp_path, "--keywords", "2")
    assert fields(path)["description"] == fields(tmp_path / "copy.md")["description"]
    assert fields(path)["description"] == "Ducks like ponds."


def test_an_authors_text_stays_theirs_when_another_post_is_given_the_same(tmp_path):
    write(tmp_path, {"a.md": "Ducks like ponds.", "b.md": post("description: Ducks like ponds.")})
    run("fill", tmp_path)
    write(tmp_path, {"a.md": post("description: Ducks like ponds.", "Geese like fields.")})
    run("fill", tmp_path)
    descriptions = [fields(tmp_path / name)["description"] for name in ("a.md", "b.md")]
    assert descriptions == ["Geese like fields.", "Ducks like ponds."]


@pytest.mark.parametrize("config", [{}, {"hugo.toml": ""}])
@pytest.mark.parametrize("order", [1, -1])
def test_a_part_of_a_site_and_the_whole_share_their_marks(tmp_path, config, order):
    path = write(tmp_path, {"content/x/a.md": POST} | config) / "content/x/a.md"
    first, second = [tmp_path, path.parent][::order]
    run("fill", first)
    rewrite(path)
    run("fill", second)
    assert fields(path)["description"].startswith("Sourdough")


def test_marks_stay_in_the_posts_own_repository(tmp_path):
    write(tmp_path, {".summarizer-marks": "", "blog/.git/HEAD": "", "blog/a.md": POST})
    run("fill", tmp_path / "blog")
    assert (tmp_path / "blog/.summarizer-marks").exists()


def test_a_protected_post_gets_nothing_and_loses_what_it_got(tmp_path):
    write(tmp_path, {"a.md": POST, "b.md": post("password: 0000")})
    run("fill", tmp_path)
    rewrite(tmp_path / "a.md", "title:", "password: x\ntitle:")
    run("fill", tmp_path)
    assert (tmp_path / "a.md").read_text() == post("password: x\ntitle: Bees in winter")
    assert (tmp_path / "b.md").read_text() == post("password: 0000")


def test_only_what_authors_wrote_in_public_posts_is_learnt(tmp_path, examples):
    posts = {"a.md": POST, "b.md": post("summary: Mine.\ntags: [honey]")}
    for number, head in enumerate(["draft: true", "password: x", "date: 2999-01-01"]):
        posts[f"{number}.md"] = post(f"{head}\nsummary: Secret.\ntags: [queen]")
    run("fill", write(tmp_path, posts), "--tags")
    assert fields(tmp_path / "a.md")["tags"] == ["honey"]
    examples.clear()
    run("fill", write(tmp_path, {"c.md": OTHER}), "--tags")
    learnt = {each["id"]: (each["summary"], each["tags"]) for each in examples}
    assert learnt == {"a": ("", []), "b": ("Mine.", ["honey"]), "c": ("", [])}


def test_readers_do_not_take_generated_text_for_the_authors(tmp_path):
    run("fill", write(tmp_path, {"a.md": POST, "b.md": post("description: Mine.")}))
    labels = [(summary_of(each), keywords_of(each)) for each in read_corpus(tmp_path)]
    assert labels == [("", []), ("Mine.", [])]


def test_the_sites_statistics_show_its_boilerplate(tmp_path):
    opening = "This journal records honey, bees and winter hives in the northern valley."
    posts = {f"{n}.md": f"{opening}\n\nEntry {n} is about gate number {n}." for n in range(30)}
    run("fill", write(tmp_path, posts | {"a.md": post("title: Bees", f"{opening}\n\n{BODY}")}))
    assert opening in Summarizer().summarize(f"{opening}\n\n{BODY}", "Bees").summary
    assert opening not in fields(tmp_path / "a.md")["description"]


def test_a_bad_post_is_named_and_stops_no_other(tmp_path):
    bad = {"a.md": post("title: [x"), "b.md": "缓存".encode("gbk"), "c.rst": "Hi", "d.txt": BODY}
    result = run("fill", write(tmp_path, bad | {"e.md": POST}), status=1)
    assert "a.md: bad front matter" in result.stderr
    assert "b.md: not UTF-8" in result.stderr
    assert result.stdout.endswith("1 changed, 1 unchanged, 1 skipped, 2 failed.\n")


def test_an_edit_during_the_run_is_kept(tmp_path):
    write(tmp_path, {"a.md": POST})
    with open_platform(tmp_path) as platform:
        write(tmp_path, {"a.md": post("description: Mine.", OTHER)})
        (outcome,) = fill(platform)
    assert isinstance(outcome, Filled) and list(outcome.after) == ["keywords"]
    assert fields(tmp_path / "a.md")["description"] == "Mine."
    assert read_file(tmp_path / "a.md").body == OTHER


@pytest.mark.parametrize("moment", range(4))
def test_an_interruption_loses_nothing(tmp_path, monkeypatch, moment):
    write(tmp_path, {f"{name}.md": post(f"title: {name}", f"{name}! {BODY}") for name in "abc"})
    calls, sync = iter(range(99)), folder_platform.os.fsync

    def interrupt(descriptor):
        if next(calls) == moment:
            raise KeyboardInterrupt
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(folder_platform.os, "fsync", interrupt)
        patch.setattr(folder_platform.FolderPlatform, "close", lambda self: None)  # as in a crash
        run("fill", tmp_path, status=1)
    assert sorted(contents(tmp_path)) == [".summarizer-marks", "a.md", "b.md", "c.md"]
    assert [summary_of(each) for each in read_corpus(tmp_path, pytest.fail)] == [""] * 3
    unfilled = sum("description" not in fields(path) for path in tmp_path.glob("*.md"))
    assert unfilled and f"Posts: {unfilled} changed" in run("fill", tmp_path).output


def test_a_files_mode_and_a_link_to_it_stay(tmp_path):
    write(tmp_path, {"elsewhere/a.md": POST, "posts/b.md": POST})
    (tmp_path / "posts/a.md").symlink_to(tmp_path / "elsewhere/a.md")
    (tmp_path / "posts/b.md").chmod(0o640)
    run("fill", tmp_path / "posts", "--summary-field", "lead", "--keywords-field", "")
    assert list(fields(tmp_path / "elsewhere/a.md")) == ["title", "lead"]
    assert (tmp_path / "posts/b.md").stat().st_mode & 0o777 == 0o640


def test_marks_survive_a_merge_even_with_conflict_markers(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return subprocess.run(["git", *identity, *arguments], cwd=tmp_path, capture_output=True)

    git("init", "-b", "main")
    git("commit", "--allow-empty", "-m", "Start")
    for name in "ab":
        git("switch", "-c", name, "main")
        run("fill", write(tmp_path, {f"{name}.md": post(f"title: {name}", f"{name * 3}. {BODY}")}))
        git("add", ".")
        git("commit", "-m", name)
    git("merge", "a")
    assert "<<<<<<<" in (tmp_path / ".summarizer-marks").read_text()
    for name in "ab":
        rewrite(tmp_path / f"{name}.md", BODY)
    assert "2 changed" in run("fill", tmp_path).output
    assert all("Sourdough" in fields(tmp_path / f"{name}.md")["description"] for name in "ab")
    assert "<<<<<<<" not in (tmp_path / ".summarizer-marks").read_text()


@pytest.mark.parametrize(
    "options",
    [
        ["--method", "nope"],
        ["--ratio", "2"],
        ["--summary-field", "title"],
        ["--summary-field", "a: b"],
        ["--summary-field", "keywords"],
        ["--body-field", "text"],
    ],
)
def test_a_bad_option_exits_2(tmp_path, options):
    run("fill", write(tmp_path, {"a.md": POST}), *options, status=2)
    assert contents(tmp_path) == {"a.md": POST.encode()}


def test_a_wrong_target_is_explained(tmp_path):
    assert "holds no posts" in run("fill", tmp_path, status=1).output
    assert "neither a folder nor" in run("fill", Path(__file__), status=1).output
    for target in ["http://me:hunter2@127.0.0.1:1/posts", "me:hunter2@127.0.0.1:1/posts"]:
        assert "hunter2" not in run("fill", target, status=1).output
