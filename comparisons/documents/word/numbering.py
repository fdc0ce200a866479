"""Automatic numbers, which Word works out as it draws and never stores."""

import re
from collections import defaultdict

from comparisons.documents.characters import symbols_of
from comparisons.documents.numerals import numeral
from comparisons.documents.word.markup import Element, W, child, number, value


class Numbering:
    def __init__(self, root: Element | None) -> None:
        self._levels: dict[str, dict[int, Element]] = {}
        self._sequences: dict[str, str | None] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        if root is not None:
            self._define(root)

    def _define(self, root: Element) -> None:
        abstracts = {a.get(W + "abstractNumId"): a for a in root.iterchildren(W + "abstractNum")}
        linked = {value(abstract, "styleLink"): abstract for abstract in abstracts.values()}
        for instance in root.iterchildren(W + "num"):
            name, abstract = (
                instance.get(W + "numId"),
                abstracts.get(value(instance, "abstractNumId")),
            )
            if link := value(abstract, "numStyleLink"):
                abstract = linked.get(link)
            if abstract is None:
                continue
            self._sequences[name] = abstract.get(W + "abstractNumId")
            levels = [*abstract.iter(W + "lvl"), *instance.iter(W + "lvl")]
            self._levels[name] = {int(level.get(W + "ilvl", 0)): level for level in levels}
            for override in instance.iter(W + "lvlOverride"):
                if child(override, "startOverride") is not None:
                    depth = int(override.get(W + "ilvl", 0))
                    self._restarts[name, depth] = number(override, "startOverride")

    def next_label(self, name: str, depth: int) -> str:
        levels = self._levels.get(name, {})
        if depth not in levels:
            return ""
        counts = self._counts[self._sequences[name]]
        for outer in range(depth):
            counts.setdefault(outer, number(levels.get(outer), "start", default=1))
        following = (
            counts[depth] + 1 if depth in counts else number(levels[depth], "start", default=1)
        )
        counts[depth] = self._restarts.pop((name, depth), following)
        for inner in [level for level in counts if level > depth]:
            del counts[inner]

        pattern = value(levels[depth], "lvlText") or ""
        if value(levels[depth], "numFmt") == "bullet":
            font = value(levels[depth], "rPr", "rFonts", attribute="ascii") or ""
            return re.sub("[o\uf000-\uf0ff]", "•", pattern.translate(symbols_of(font) or {}))
        legal = child(levels[depth], "isLgl") is not None

        def spelt(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            style = "decimal" if legal else value(levels.get(level), "numFmt") or "decimal"
            return numeral(counts.get(level, 1), style)

        return re.sub(r"%(\d)", spelt, pattern)
