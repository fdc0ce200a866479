"""Takes a form's furniture off the page image, so that OCR meets only lettering."""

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
    spread,
    window,
)

# In points.
SHORTEST_RULE, SHORTEST_UPRIGHT = 36.0, 18.0
SOLID = 7.0  # thicker than any letter's stroke
LARGEST_DOT, DOT_GAP, SHORTEST_LEADER = 2.6, 3.6, 11.0
DARK = 150


def ink_of(grey: Grey, scale: float) -> Mask:
    """Cut at about half of each mark's own darkness, so faint and heavy print both keep shape."""
    darkness = darker_than_around(grey, 8 * scale)
    nearby = cv2.dilate(darkness, block(2 * scale, 2 * scale))
    return ((darkness > 40) & (darkness > 0.42 * nearby)).astype(np.uint8)


def reverse_banners(grey: Grey, scale: float) -> tuple[list[Box], list[Box]]:
    """Turn white headings on dark bars into black on white. Gives the bars, then the blots."""
    dark = (cv2.medianBlur(grey, 3) < DARK).astype(np.uint8)
    banners, blots = [], []
    for box, mark in patches(runs(dark, SOLID * scale, 1.5 * scale)):
        # A heading can leave no solid square in its bar, but the bar is still long and full.
        long_and_full = geometry.width(box) > SHORTEST_RULE * scale and mark.mean() > 0.6
        solid = runs(np.pad(mark, 1), SOLID * scale, SOLID * scale).any()
        if len(mark) < SOLID * scale or not (solid or long_and_full):
            continue
        inner = dark[window(geometry.grown(box, -scale))]
        frame = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
        if frame.mean() > 0.9 and np.count_nonzero(inner == 0) > 12 * scale**2:
            bar = grey[window(geometry.grown(box, -scale))].astype(np.float32)
            tone = float(np.median(bar[inner > 0]))
            grey[window(geometry.grown(box, scale))] = 255
            reversed_ = 255 - (bar - tone) * 255 / max(float(bar.max()) - tone, 1)
            grey[window(geometry.grown(box, -scale))] = np.clip(reversed_, 0, 255)
            banners.append(box)
        else:
            blots.append(box)
    return banners, blots


def find_rules(ink: Mask, scale: float) -> tuple[Mask, Mask]:
    """The level and the upright lines."""
    level = runs(spread(ink, 1, 3), SHORTEST_RULE * scale, 1) & ink
    level = runs(level, 4 * scale, 1)
    upright = runs(ink, 1, SHORTEST_UPRIGHT * scale)
    # A short upright is a rule only if it meets a level one. Otherwise it is part of a heading.
    crossings = spread(level, 2 * scale, 2 * scale)
    for box, mark in list(patches(upright)):
        if geometry.height(box) < SHORTEST_RULE * scale and not crossings[window(box)].any():
            mark[:] = 0
    return level, upright


def find_leaders(ink: Mask, scale: float) -> Mask:
    """Dotted lines, which OCR mixes into the figures beside them."""
    dots = np.zeros_like(ink)
    for box, mark in patches(ink):
        above = ink[window((box[0], box[1] - 4 * scale, box[2], box[1] - 1))]
        # Dots with letters over them are left, since one of them may be a decimal point.
        if len(mark) <= LARGEST_DOT * scale and not above.any():
            dots[window(box)] = 1
    joined = cv2.morphologyEx(dots, cv2.MORPH_CLOSE, block(DOT_GAP * scale, 1))
    return runs(joined, SHORTEST_LEADER * scale, 1)


def wipe(grey: Grey, marks: Mask, scale: float) -> None:
    paper = cv2.dilate(grey, block(4 * scale, 4 * scale))
    np.copyto(grey, paper, where=marks > 0)
