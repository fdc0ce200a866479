"""Lines drawn through text, as against under it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from comparisons.documents import geometry
from comparisons.documents.geometry import Point
from comparisons.documents.model import Box

Stroke = tuple[Point, Point]

# Fractions of a line's height, from its top. The baseline is at 0.8.
HIGHEST, LOWEST = 0.3, 0.7


def level_stroke(box: Box) -> Stroke:
    middle = geometry.centre(box)[1]
    return ((box[0], middle), (box[2], middle))


def struck_among(boxes: Sequence[Box], strokes: Sequence[Stroke]) -> set[int]:
    """The indexes of the boxes that a stroke passes through."""
    order = sorted(range(len(boxes)), key=lambda index: boxes[index][1])
    tops = [boxes[index][1] for index in order]
    tallest = max(map(geometry.height, boxes), default=0.0)
    struck = set()
    for stroke in strokes:
        (x0, y0), (x1, y1) = sorted(stroke)
        if x1 - x0 < 3:
            continue
        near = order[bisect_left(tops, min(y0, y1) - tallest) : bisect_right(tops, max(y0, y1))]
        for index in near:
            left, top, right, bottom = boxes[index]
            x = (left + right) / 2
            if x0 <= x <= x1 and bottom > top:
                # A slash across one line of text cancels it from end to end.
                y = (y0 + y1) / 2
                if (
                    abs(y1 - y0) < 2 * (bottom - top)
                    and HIGHEST < (y - top) / (bottom - top) < LOWEST
                ):
                    struck.add(index)
    return struck
