"""What the index is given for a job."""

from summarizer_plugin.index import IndexedPost

from .jobs import Job


def indexed_post(job: Job) -> IndexedPost:
    if not (job.live and job.post and job.document):
        return IndexedPost(job.entry.key, job.entry.revision)
    return IndexedPost(
        job.entry.key,
        job.entry.revision,
        live=True,
        title=job.document.title,
        text=job.document.text,
        summary=job.shown["summary"],
        keywords=[*job.shown["keywords"], *job.post.tags, *job.post.categories],
        vocabulary=job.document.vocabulary,
    )
