"""Tells which of the hosts that a consumer calls are the provider.

Within one repository, a request to `https://boats.example.com/api/boats` is for someone else. A consumer calls the
provider by just such a name, so a host is the provider's if most of the URLs that are requested there fit its routes.

served_hosts(graph, joined)      # {"https://boats.example.com": "/"}, to be used as gateways
"""

from __future__ import annotations

from collections import defaultdict

from msgspec.structs import replace

from gate.consumers.joining import Joined
from gate.index.graph import Graph
from gate.resolve.link import INFERRED


def served_hosts(graph: Graph, joined: Joined) -> dict[str, str]:
    if not graph.has_routes():
        return {}
    from gate.contracts.http.matching import Matcher
    from gate.index import routes

    stated = joined.settings.gateways
    matcher = Matcher([each for each in routes.routes(graph) if joined.is_ours(each.path)], stated)
    fits: dict[str, dict[str, bool]] = defaultdict(dict)
    for request, _, _ in routes.requests(graph):
        is_open = request.host and not request.is_link and not joined.is_ours(request.path)
        if is_open and request.url != "/" and not matcher.match(request).routes:
            fits[request.host][request.label] = matcher.match(replace(request, host="")).confidence >= INFERRED
    hosts = {f"https://{host}": "/" for host, urls in sorted(fits.items()) if sum(urls.values()) * 2 > len(urls)}
    return {host: path for host, path in hosts.items() if host not in stated}
