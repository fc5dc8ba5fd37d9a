import time


def eventually(check):
    """Wait for another process. The deadline only ends a test that would hang."""
    deadline = time.monotonic() + 180
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.3)
