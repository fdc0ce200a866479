"""Formatting that text inherits from its styles."""

from comparisons.documents.word.markup import Element, W, child, value

Properties = dict[str, Element]


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        self._resolved: dict[tuple[str | None, str], Properties] = {}

    def of_paragraph(self, paragraph: Element) -> Properties:
        inherited = self._inherited(value(paragraph, "pPr", "pStyle"), "pPr")
        return inherited | _by_name(child(paragraph, "pPr"))

    def of_run(self, run: Element, paragraph_style: str | None) -> Properties:
        own = child(run, "rPr")
        return (
            self._inherited(paragraph_style, "rPr")
            | self._inherited(value(own, "rStyle"), "rPr")
            | _by_name(own)
        )

    def _inherited(self, name: str | None, kind: str) -> Properties:
        if (name, kind) not in self._resolved:
            self._resolved[name, kind] = {}  # a style may be based on itself
            if name and (style := self._styles.get(name)) is not None:
                base = self._inherited(value(style, "basedOn"), kind)
                self._resolved[name, kind] = base | _by_name(child(style, kind))
        return self._resolved[name, kind]


def _by_name(properties: Element | None) -> Properties:
    if properties is None:
        return {}
    return {item.tag.removeprefix(W): item for item in properties.iterchildren(W + "*")}
