"""Which passages a reader can come back to."""

from collections.abc import Container, Mapping

Ways = Mapping[str, set[str]]
"""Where each passage leads."""


def on_a_loop(ways: Ways) -> set[str]:
    """By Kosaraju's method, since a search from each passage is too slow for thousands of them."""
    sources: dict[str, set[str]] = {name: set() for name in ways}
    for name, targets in ways.items():
        for target in targets:
            sources[target].add(name)
    finished: dict[str, None] = {}
    for name in ways:
        finished |= dict.fromkeys(_deepest_first(name, ways, finished))
    grouped: set[str] = set()
    looping = {name for name in ways if name in ways[name]}
    for name in reversed(finished):
        group = _deepest_first(name, sources, grouped)
        grouped.update(group)
        if len(group) > 1:
            looping.update(group)
    return looping


def _deepest_first(start: str, ways: Ways, done: Container[str]) -> list[str]:
    """What `start` leads to that is not done, each after all that it leads to."""
    path = [] if start in done else [(start, iter(ways[start]))]
    seen, order = {start}, []
    while path:
        onward = next((one for one in path[-1][1] if one not in seen and one not in done), None)
        if onward is None:
            order.append(path.pop()[0])
        else:
            seen.add(onward)
            path.append((onward, iter(ways[onward])))
    return order
