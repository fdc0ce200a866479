"""Names and small readers for WordprocessingML."""

from typing import Any

Element = Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren(W + name), None)
    return element


def value(element: Element | None, *path: str, attribute: str = "val") -> str | None:
    found = child(element, *path)
    return None if found is None else found.get(W + attribute)


def number(element: Element | None, *path: str, default: int = 0) -> int:
    text = value(element, *path) or ""
    return int(text) if text.isdecimal() else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(W + "val") not in ("0", "false", "off")
