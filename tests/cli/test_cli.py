"""The readers, and the commands built on them."""

import json

import pytest
from click.testing import CliRunner

from summarizer_plugin.cli import main
from summarizer_plugin.methods import METHODS
from summarizer_plugin.readers import read_corpus, read_file
from summarizer_plugin.text.segmenters import DEFAULT_SEGMENTER, SEGMENTERS
from tests.sites import write

BODY = "Otters hold hands while they sleep."


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input)


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: 1984\ndate: 2024-05-06\ncategories: [rivers, zoo]\nmood: calm\n---\n",
        '+++\ntitle = "1984"\ndate = 2024-05-06\ncategory = "rivers"\nmood = "calm"\n+++\n',
    ],
)
@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("\n\n", "\r")])
def test_front_matter(tmp_path, head, start, line_end):
    path = tmp_path / "otters.MD"
    path.write_bytes((start + head + BODY).replace("\n", line_end).encode())
    post = read_file(path)
    assert (post.id, post.title, post.body, post.format) == ("otters", "1984", BODY, "markdown")
    assert (post.category, post.published, post.fields["mood"]) == ("rivers", "2024-05-06", "calm")


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", f"# Otters\n\n{BODY}", "Otters"),
        ("a.md", "# Learning C#\n", "Learning C#"),
        ("a.html", f"<title>Otters</title><p>{BODY}", "Otters"),
        ("a.txt", f"# Otters\n\n{BODY}", ""),
    ],
)
def test_a_title_from_the_text(tmp_path, name, text, title):
    (tmp_path / name).write_text(text)
    assert read_file(tmp_path / name).title == title


def test_bad_files_are_named_and_the_others_summarised(tmp_path):
    files = {
        "gbk.txt": "中文".encode("gbk"),
        "yaml.md": b"---\na: [\n---\n",
        "ok.txt": BODY.encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = run("summarize", "--json", *(tmp_path / name for name in ["gone.md", *files]))
    assert (result.exit_code, json.loads(result.stdout)["summary"]) == (1, BODY)
    causes = ["gone.md: No such file", "gbk.txt: not UTF-8", "yaml.md: bad front matter"]
    assert all(
        cause in line for cause, line in zip(causes, result.stderr.splitlines(), strict=True)
    )


def test_standard_input_and_word_lists(tmp_path):
    (tmp_path / "stop").write_bytes(b"\xef\xbb\xbfhands\r\n\r\nhold\r\nsleep\r\n")
    result = run("summarize", "-", "--stop-words", tmp_path / "stop", input=BODY)
    assert result.stdout == f"{BODY}\nKeywords: Otters\n"


def test_explain():
    text = f"{BODY} Thanks for reading!"
    first, second = json.loads(run("summarize", "-", "--explain", "--json", input=text).stdout)[
        "sentences"
    ]
    assert (first["chosen"], first["objection"], second["chosen"]) == (True, "", False)
    assert "graph" in first["reasons"]
    assert "unfit: notice" in run("summarize", "-", "--explain", input=text).stdout


def test_a_bad_option_is_a_usage_error():
    result = run("summarize", "-", "--method", "magic", input=BODY)
    assert result.exit_code == 2
    assert "method must be one of bm25" in result.stderr


BAD_LINES = {
    b"{oops": "not JSON",
    b"[1]": "expected one JSON object",
    b'{"body": "x"}': '"id" is missing',
    b'{"id": 1, "body": 2}': '"body" must be a string',
    b'{"id": 1, "body": "x", "format": "rst"}': '"format" must be one of',
    b"\xff": "not UTF-8",
}


def test_a_bad_line_is_reported_with_its_number(tmp_path):
    path = tmp_path / "corpus.jsonl"
    good = json.dumps({"id": 7, "body": BODY, "format": "Text", "tags": ["zoo"]}).encode()
    path.write_bytes(b"\r\n".join([b"\xef\xbb\xbf", *BAD_LINES, good, b""]))
    errors = []
    assert [(post.id, post.fields["tags"]) for post in read_corpus(path, errors.append)] == [
        (7, ["zoo"])
    ]
    for number, (error, cause) in enumerate(zip(errors, BAD_LINES.values(), strict=True), 2):
        assert f"line {number}: {cause}" in error
    result = run("batch", path)
    assert (result.exit_code, result.stderr.splitlines()) == (1, errors)
    assert json.loads(result.stdout)["summary"] == BODY


def test_batch_uses_the_corpus_statistics_whatever_the_jobs():
    posts = [
        {"id": n, "body": f"Riverside, Riverside and Riverside have otter{n}."} for n in range(200)
    ]
    corpus = "\n".join(map(json.dumps, posts))
    one, two = (run("batch", "-", "--keywords", 1, "--jobs", n, input=corpus) for n in (1, 2))
    assert one.stdout == two.stdout
    rows = [json.loads(line) for line in two.stdout.splitlines()]
    assert [(row["id"], row["keywords"]) for row in rows] == [
        (n, [f"otter{n}"]) for n in range(200)
    ]


def test_the_help_names_every_method_and_segmenter():
    text = CliRunner().invoke(main, ["summarize", "--help"]).output
    assert all(name in text for name in [*METHODS, *SEGMENTERS, f"default: {DEFAULT_SEGMENTER}"])


@pytest.mark.parametrize("option", [["--method", "nope"], ["--ratio", "0"], ["--segmenter", "x"]])
def test_a_bad_option_exits_2(option):
    assert CliRunner().invoke(main, ["summarize", "-", *option]).exit_code == 2


def test_a_folder_is_summarised_and_an_export_is_refused(tmp_path):
    files = {"content/a.md": "Bees make honey.", "README.md": "Hi.", "export.xml": "<rss/>"}
    write(tmp_path, files | {"hugo.toml": ""})
    result = CliRunner().invoke(main, ["summarize", str(tmp_path), str(tmp_path / "export.xml")])
    assert (result.exit_code, result.stdout.count("==>")) == (1, 1)
    assert "Bees make honey." in result.stdout and "cannot read .xml files" in result.stderr
