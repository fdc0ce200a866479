"""Which glyphs a person sees, found by drawing the page with and without them.

One test then covers white text, text under a patch or a picture, clipped text and hidden layers.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from comparisons.documents.model import Box
from comparisons.documents.pdf.artwork import Artwork, Item
from comparisons.documents.pdf.glyphs import Glyph, glyphs_of, is_painted
from comparisons.documents.pdf.pdfium import Frame, Handle, address, picture_of, raw
from comparisons.documents.scans.ink import Grey, totals

SCALE = 2.0
FAINTEST = 14  # grey levels between a glyph and its background
DEEPEST = 5


@dataclass(frozen=True)
class Sight:
    seen: list[Glyph]
    covered: list[Glyph]
    backdrop: Grey
    """The page without its text."""


def look_at(page: Handle, frame: Frame, artwork: Artwork, overlays: Sequence[Box]) -> Sight:
    """Each layer of text is drawn alone, or a new value would vouch for the old one under it."""
    _show(artwork.texts, False)
    backdrop = _draw(page, frame)
    seen: list[Glyph] = []
    covered: list[Glyph] = []
    for depth, layer in sorted(_layers(artwork, overlays).items()):
        _show(layer, True)
        glyphs = [glyph for glyph in glyphs_of(page, frame) if not glyph.style.watermark]
        drawn = _draw(page, frame)
        _show(layer, False)
        changed = np.maximum(drawn, backdrop) - np.minimum(drawn, backdrop) >= FAINTEST
        inked = _inked(glyphs, changed, backdrop.shape[1] / frame.width)
        # Where nothing lies on top, a letter that this machine has no font for is still there.
        owners = {glyph.owner for glyph in compress(glyphs, inked)}
        for glyph, shows in zip(glyphs, inked, strict=True):
            blank = not glyph.text.strip()
            drawn_with_others = glyph.owner in owners
            if shows or ((drawn_with_others and blank) if depth else (drawn_with_others or blank)):
                seen.append(glyph)
            elif depth and not blank:
                covered.append(glyph)
                if seen:
                    seen[-1].before_patch = True
    _show(artwork.texts, True)
    orders = {address(item.handle): item.order for item in artwork.texts}
    seen.sort(key=lambda glyph: orders.get(glyph.owner, 0))
    return Sight([glyph for glyph in seen if _on_page(glyph, frame)], covered, backdrop)


def _layers(artwork: Artwork, overlays: Sequence[Box]) -> dict[int, list[Item]]:
    """Text objects, by how many things were painted over them."""
    paints = np.array(
        [(order, *box) for order, box in artwork.paints] + [(np.inf, *box) for box in overlays]
    ).reshape(-1, 5)
    orders, lefts, tops, rights, bottoms = paints.T
    last = orders.max(initial=0)
    layers = defaultdict(list)
    for item in artwork.texts:
        if not is_painted(item.handle):
            continue
        depth = 0
        if item.order < last:
            left, top, right, bottom = item.box()
            middle = (top + bottom) / 2
            over = (lefts < right) & (rights > left) & (tops < middle) & (bottoms > middle)
            depth = int(np.count_nonzero(over & (orders > item.order)))
        layers[min(depth, DEEPEST)].append(item)
    return layers


def _show(items: Iterable[Item], shown: bool) -> None:
    for item in items:
        raw.FPDFPageObj_SetIsActive(item.handle, shown)


def _draw(page: Handle, frame: Frame) -> Grey:
    return np.asarray(picture_of(page, frame, SCALE, grey=True))


def _inked(glyphs: Sequence[Glyph], changed: NDArray[np.bool_], scale: float) -> list[bool]:
    boxes = np.array([glyph.box for glyph in glyphs]).reshape(-1, 4) * scale
    # Keep clear of the neighbours' ink.
    boxes += np.outer(boxes[:, 2] - boxes[:, 0], (0.2, 0, -0.2, 0))
    return [bool(total) for total in totals(changed, boxes)]


def _on_page(glyph: Glyph, frame: Frame) -> bool:
    left, top, right, bottom = glyph.box
    return right > 0 and left < frame.width and bottom > 0 and top < frame.height
