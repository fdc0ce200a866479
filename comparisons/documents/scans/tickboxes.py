"""Finds tick boxes by their look, so it does not matter how they were drawn."""

import cv2
import numpy as np

from comparisons.documents import geometry
from comparisons.documents.model import Box
from comparisons.documents.scans.ink import (
    Grey,
    Mask,
    block,
    darker_than_around,
    patches,
    runs,
    window,
)

# In points.
SMALLEST, LARGEST = 5.5, 20.0
OVERSHOOT = 12.0  # how far a pen may stray outside
CLEARANCE = 1.8


def drawn_boxes(backdrop: Grey, scale: float) -> list[tuple[Box, bool]]:
    """Boxes and radio buttons on a clean page without its text, in points, and if ticked."""
    ink = (darker_than_around(backdrop, (LARGEST + 2) * scale) > 30).astype(np.uint8)
    found, solid = [], []
    for box, mark in _candidates(ink, scale):
        outline = _square(mark, scale) or _ring(mark, scale)
        if outline:
            outline = _shifted(outline, box)
            inside = _inside(backdrop, outline)
            paper = int(backdrop[window(geometry.grown(outline, 2))].max())
            dark = inside < paper - 70
            if dark.all() and _is_unbroken(mark):
                solid.append(outline)
            else:
                found.append((outline, bool(dark.mean() > 0.06)))
    # A solid square is a bullet, unless it stands among empty boxes of its size.
    sizes = [geometry.width(box) for box, ticked in found if not ticked]
    found += [(b, True) for b in solid if any(abs(geometry.width(b) - s) <= scale for s in sizes)]
    return [
        (geometry.scaled(box, 1 / scale), ticked)
        for box, ticked in found
        if not any(other != box and geometry.share(box, other) == 1 for other, _ in found)
    ]


def scanned_boxes(grey: Grey, rules: Mask, scale: float) -> list[tuple[Box, Box, float]]:
    """Each box among the letters of a scan: its outline, its whole mark and how full it is."""
    darkness = darker_than_around(grey, (LARGEST + 2) * scale)
    darkness[cv2.dilate(rules, block(3, 3)) > 0] = 0
    found: list[tuple[Box, Box, float]] = []
    # A hairline box needs a low cut, and a heavy or blurred one a high cut.
    for cut in (120, 75, 40):
        ink = (darkness > cut).astype(np.uint8)
        for box, mark in _candidates(ink, scale):
            if any(geometry.touches(box, earlier) for _, earlier, _ in found):
                continue
            outline = _square(mark, scale)
            if outline and _is_no_letter(ink, _shifted(outline, box), box, scale):
                outline = _shifted(outline, box)
                found.append((outline, box, float(_inside(ink, outline).mean())))
    return found


def _is_no_letter(ink: Mask, outline: Box, whole: Box, scale: float) -> bool:
    """A box stands clear of its neighbours, and has the sharp corners that D, O and B lack."""
    left, top, right, bottom = outline
    clear = CLEARANCE * scale
    beside = [(whole[0] - clear, top, whole[0], bottom), (whole[2], top, whole[2] + clear, bottom)]
    if any(np.count_nonzero(ink[window(strip)]) > scale**2 for strip in beside):
        return False
    square = ink[window(outline)]
    ys, xs = np.nonzero(square)
    gaps = [(x + y).min() for x in (xs, right - left - 1 - xs) for y in (ys, bottom - top - 1 - ys)]
    return bool(max(gaps) <= max(0.13 * len(square), 2))


def _candidates(ink: Mask, scale: float) -> list[tuple[Box, Mask]]:
    least, most = SMALLEST * scale, (LARGEST + OVERSHOOT) * scale
    return [
        (box, mark)
        for box, mark in patches(ink)
        if least <= min(mark.shape) and max(mark.shape) <= most
    ]


def _square(mark: Mask, scale: float) -> Box | None:
    """The four straight sides within a mark, whatever is drawn over them."""
    padded = np.pad(mark, 1)
    side = max(0.7 * SMALLEST * scale, 0.45 * min(mark.shape))
    rows = np.flatnonzero(runs(padded, side, 1).any(axis=1)) - 1
    columns = np.flatnonzero(runs(padded, 1, side).any(axis=0)) - 1
    if not (rows.size and columns.size):
        return None
    square = mark[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    short, long = sorted(square.shape)
    if short < SMALLEST * scale or long > LARGEST * scale or long > 1.25 * short:
        return None
    rim = max(round(0.1 * short), 2)
    sides = [square[:rim], square[-rim:], square.T[:rim], square.T[-rim:]]
    if min(side.any(axis=0).mean() for side in sides) < 0.8:
        return None
    return (int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def _ring(mark: Mask, scale: float) -> Box | None:
    down, across = mark.shape
    if abs(down - across) > 1 or across > LARGEST * scale:
        return None
    contours, _ = cv2.findContours(np.pad(mark, 1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = max(contours, key=len)
    _, radius = cv2.minEnclosingCircle(outline)
    is_round = cv2.contourArea(outline) > 0.85 * np.pi * radius**2
    return (0, 0, across, down) if is_round else None


def _is_unbroken(mark: Mask) -> bool:
    return len(cv2.findContours(np.pad(mark, 1), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]) == 1


def _shifted(box: Box, origin: Box) -> Box:
    return (box[0] + origin[0], box[1] + origin[1], box[2] + origin[0], box[3] + origin[1])


def _inside(image: Grey, outline: Box) -> Grey:
    return image[window(geometry.grown(outline, -0.27 * geometry.width(outline)))]
