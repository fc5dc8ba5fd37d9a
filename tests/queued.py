import pytest


@pytest.fixture
def queued(site, monkeypatch):
    """Switches to Celery, and collects the tasks in place of a broker."""
    from summarizer_plugin.django.worker.broker import sender

    site.SUMMARIZER = {**site.SUMMARIZER, "QUEUE": "celery"}
    tasks = []
    monkeypatch.setattr(sender, "send", tasks.append)
    return tasks
