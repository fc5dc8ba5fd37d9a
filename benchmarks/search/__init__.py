"""Search quality on public questions, on each back end and beside a plain search server."""
