"""Marks on a page image."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from comparisons.documents.model import Box

Grey = NDArray[Any]
"""One byte a pixel, from 0 for black."""

Mask = NDArray[Any]
"""One byte a pixel: 1 for ink, 0 for paper."""


def block(across: float, down: float) -> Mask:
    """A kernel with odd sides, since an even one shifts the image."""
    return np.ones((int(down) | 1, int(across) | 1), np.uint8)


def runs(ink: Mask, across: float, down: float) -> Mask:
    """The ink that is solid for at least this many pixels each way."""
    return cv2.morphologyEx(ink, cv2.MORPH_OPEN, block(across, down))


def spread(ink: Mask, across: float, down: float) -> Mask:
    return cv2.dilate(ink, block(across, down))


def darker_than_around(grey: Grey, reach: float) -> Grey:
    """How much darker each pixel is than its background, whether that is paper or shading."""
    return cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, block(reach, reach))


def patches(ink: Mask) -> Iterator[tuple[Box, Mask]]:
    """Each connected mark, with its own ink cut out."""
    contours, nesting = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, contour in enumerate(contours):
        if nesting[0][index][3] < 0:
            x, y, across, down = cv2.boundingRect(contour)
            yield (x, y, x + across, y + down), ink[y : y + down, x : x + across]


def window(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    return slice(top, bottom), slice(left, right)


def totals(ink: Mask, boxes: NDArray[Any]) -> NDArray[Any]:
    """The number of inked pixels in each of many boxes."""
    sums: NDArray[Any] = cv2.integral(ink.astype(np.uint8))
    down, across = ink.shape
    left, top = np.clip(np.floor(boxes[:, :2]), 0, (across, down)).astype(int).T
    right, bottom = np.clip(np.ceil(boxes[:, 2:]), 0, (across, down)).astype(int).T
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left])
