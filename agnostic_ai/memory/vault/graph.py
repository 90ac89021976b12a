"""The link graph, without the contents page's generated links, which would tie every page to one."""

from __future__ import annotations

from typing import NamedTuple

from agnostic_ai.memory.vault.pages import Wiki


class Graph(NamedTuple):
    titles: dict[str, str]  # The keys are the pages' names.
    links: list[tuple[str, str]]
    broken: list[tuple[str, str]]  # Each is a page and its link's target, as written.


def graph_of(wiki: Wiki) -> Graph:
    edges = [edge for edge in wiki.edges() if not edge.link.is_generated]
    links = {(edge.page, edge.to) for edge in edges if edge.to in wiki.pages and edge.to != edge.page}
    broken = {(edge.page, edge.link.target) for edge in edges if not edge.to}
    return Graph({name: page.title for name, page in wiki.pages.items()}, sorted(links), sorted(broken))


def mermaid(graph: Graph) -> str:
    """A missing page is a rounded node at the end of a dotted arrow."""
    pages = {name: f"p{number}" for number, name in enumerate(graph.titles)}
    missing = {name: f"m{number}" for number, name in enumerate(sorted({target for _, target in graph.broken}))}
    lines = [f"{node}[{_quoted(graph.titles[name])}]" for name, node in pages.items()]
    lines += [f"{node}([{_quoted(name)}])" for name, node in missing.items()]
    lines += [f"{pages[page]} --> {pages[to]}" for page, to in graph.links]
    lines += [f"{pages[page]} -.-> {missing[target]}" for page, target in graph.broken]
    return "\n  ".join(["graph LR", *lines])


def _quoted(text: str) -> str:
    return '"' + "".join(f"#{ord(char)};" if char in '"#<>`&%' else char for char in text or " ") + '"'
