import json

from summarizer_plugin.batching import summarize_corpus

BODY = "Bees gather nectar from clover and turn it into honey."


def test_interleaved_calls_keep_their_own_options(tmp_path):
    corpus = tmp_path / "posts.jsonl"
    corpus.write_text("\n".join(json.dumps({"id": n, "body": BODY}) for n in range(40)))
    short, long = (summarize_corpus(corpus, {"max_chars": most}) for most in (15, 100))
    pairs = {(a.fields["summary"], b.fields["summary"]) for a, b in zip(short, long, strict=True)}
    assert pairs == {("Bees gather…", BODY)}
