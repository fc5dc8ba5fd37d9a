"""Lets the official Elasticsearch client talk to OpenSearch. For tests only.

``Elasticsearch(url, node_class=OpenSearchNode)``, or ``"OPTIONS": {"node_class": OpenSearchNode}``.
Only headers change: paths, bodies and answers are the client's and the server's own.
"""

import re

from elastic_transport import HttpHeaders, Urllib3HttpNode

VENDOR_PARTS = re.compile(r"vnd\.elasticsearch\+|;\s*compatible-with=\d+")


class OpenSearchNode(Urllib3HttpNode):
    def perform_request(self, method, target, body=None, headers=None, **options):
        headers = HttpHeaders(headers or {})
        for name in ("accept", "content-type"):
            if name in headers:
                headers[name] = VENDOR_PARTS.sub("", headers[name])
        response = super().perform_request(method, target, body, headers, **options)
        response.meta.headers["x-elastic-product"] = "Elasticsearch"
        return response
