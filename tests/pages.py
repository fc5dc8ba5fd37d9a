from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser


def select(page, selector):
    return LexborHTMLParser(page if isinstance(page, str) else page.text).css(selector)


def texts(page, selector):
    return [" ".join(node.text().split()) for node in select(page, selector)]


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)
