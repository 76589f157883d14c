"""Names for the symbols of one result, with namesakes told apart by their route or their folder.

name = Names.of(report)
name("shop/tax.py::rate")                 # "rate", the only one
name("app/boats/route.ts::GET")           # "GET /boats"
name("mail/transport.py::send")           # "send (mail/transport.py)", beside sms/transport.py::send
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from gate.model import Impact, Process, Report, name_of, path_of
from gate.regex import lazy
from gate.report import phrases

_RADII = 25
_VERBS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_STANDS_FOR_FOLDER = lazy(r"/(__init__|__main__|index|mod|main|base|route|page|layout|\+page|\+server)\.\w+$")


class Names:
    def __init__(self, ids: Iterable[str], processes: Iterable[Process] = ()) -> None:
        self._routes: dict[str, list[str]] = defaultdict(list)
        for process in dict.fromkeys(processes):
            if process.kind == "route":
                self._routes[process.entry].append(process.name)
        namesakes: dict[str, list[str]] = defaultdict(list)
        for id_ in dict.fromkeys(ids):
            namesakes[_own_name(id_)].append(id_)
        self.told_apart: dict[str, str] = {}
        """By id: the names that say more than the symbol's or the file's own."""
        for name, group in namesakes.items():
            if len(group) > 1 or name in _VERBS or name == "default":
                self._tell_apart(name, group)

    @classmethod
    def of(cls, result: Report | Impact) -> Names:
        """For the text and the comment, which show the radii of the first changes only."""
        if isinstance(result, Impact):
            return cls([result.target, *(one.id for one in result.dependents)], result.processes)
        # A dropped column has the name of its model's field, and is called a column wherever it is shown.
        changes = [change for change in result.changes if not change.test and not phrases.subject(change)]
        ids = [change.id for change in changes] + [site.symbol for site in (*result.broken, *result.suspects)]
        shown = [change for change in changes if change.dependents][:_RADII]
        ids += [one.id for change in shown for one in change.dependents]
        own = [one for change in changes if not change.dependents for one in change.processes]
        return cls(ids, own + [one for change in shown for one in change.processes])

    def __call__(self, id_: str) -> str:
        return self.told_apart.get(id_) or _own_name(id_)

    def alone(self, id_: str) -> str:
        """For where nothing else says what it is, so that a handler has its route even without a namesake."""
        return self.told_apart.get(id_) or (self.beside_path(id_) if "::" in id_ else self(id_))

    def beside_path(self, id_: str) -> str:
        """For where the file is shown too, so that only a route adds anything."""
        return self._with_route(name_of(id_), id_) if id_ in self._routes and "::" in id_ else name_of(id_)

    def _tell_apart(self, name: str, group: list[str]) -> None:
        routed = {id_: self._with_route(name, id_) for id_ in group if id_ in self._routes and "::" in id_}
        uses = Counter(routed.values())
        endings = _distinct_endings([path_of(id_) for id_ in group])
        for id_ in group:
            if id_ in routed and uses[routed[id_]] == 1:
                self.told_apart[id_] = routed[id_]
            else:
                self.told_apart[id_] = f"{name} ({endings[path_of(id_)]})" if "::" in id_ else endings[id_]

    def _with_route(self, name: str, id_: str) -> str:
        first, *others = self._routes[id_]
        route = first.rpartition(" ")[2] if others else first
        return route if route.lower().startswith(f"{name.lower()} ") else f"{name} ({route})"


def _own_name(id_: str) -> str:
    return name_of(id_) if "::" in id_ else _ending(id_, 1)


def _ending(path: str, parts: int) -> str:
    """The last parts of a path. `index.ts` alone would say nothing, so it always has its folder."""
    return "/".join(path.split("/")[-max(parts, 2 if _STANDS_FOR_FOLDER.search(path) else 1) :])


def _distinct_endings(paths: Collection[str]) -> dict[str, str]:
    """By path: its shortest ending that no other has."""
    found: dict[str, str] = {}
    for parts in range(max(path.count("/") for path in paths) + 1, 0, -1):
        endings = {path: _ending(path, parts) for path in paths}
        uses = Counter(endings.values())
        found |= {path: ending for path, ending in endings.items() if uses[ending] == 1}
    return found
