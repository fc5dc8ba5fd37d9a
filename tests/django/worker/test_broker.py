from celery import Celery

from summarizer_plugin.django.worker.broker import Sender


def test_a_task_that_can_never_be_sent_holds_up_no_other(caplog):
    with Celery(broker="memory://", set_as_current=False) as app:
        sender = Sender()
        sender.send(app.signature("first", args=[object()]))
        sender.send(app.signature("second"))
        sender._wait(30)
        with app.connection_for_read() as connection, connection.SimpleQueue("celery") as queue:
            assert queue.get(timeout=30).headers["task"] == "second"
    assert "left to the sweep" in caplog.text
