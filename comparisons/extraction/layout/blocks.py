"""From a page's words to its blocks: table cells, labels and paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from comparisons.documents import TICKED, UNTICKED, Layout, Origin, Word
from comparisons.extraction import patterns
from comparisons.extraction.labels import ITEM_NUMBER, Label
from comparisons.extraction.layout.ruling import Ruling
from comparisons.extraction.phrases import Phrase

TICKS = (TICKED, UNTICKED)
_GUTTER = 1.0
"""In line heights: a wider gap than any between the words of a sentence."""
_LEADER = re.compile(r"[._…·]{3,}|_+(?!\w)|…+|^\|$|^[-=*]{4,}$")
_OPENS_WITH_LABEL = re.compile(r"[A-Z][^:.,;]{0,40}:(?:\s|$)")
_LEFT_OPEN = re.compile(
    r"(?:[,&/]|\w-|\b(?:and|of|for|the|to|as|atf|in|on|or|by|at|pty|trustee))$", re.IGNORECASE
)
_MID_NAME = re.compile(r" (?:van|von|der|den|de|del|di|Pty|PTY|ATF|&)$")
_PLAIN_TEXT_WIDTH = (60, 100)
_HOLDS_CONTACT = re.compile(r"\S+@|[\d(+][\d ()+-]{7,}$")


@dataclass(eq=False)
class _Span:
    """Words that sit together on one line."""

    phrase: Phrase
    before: "_Span | None" = None
    after: "_Span | None" = None
    wraps_from: "_Span | None" = None
    wraps_to: "_Span | None" = None


def find_blocks(layout: Layout, ruling: Ruling) -> list[Phrase]:
    """Row by row, with wrapped lines joined. What is struck out is left out."""
    lines = list(_lines(_with_ticks_placed(layout.words)))
    rough = [_spans(line, ruling, ()) for line in lines]
    rows = [
        _spans(line, ruling, _column_starts(rough[max(index - 2, 0) : index + 3]))
        for index, line in enumerate(lines)
    ]
    spans = [span for row in rows for span in row]
    margin = max((span.phrase.box[2] for span in spans), default=0.0)
    margin = max(margin, layout.width - 2 * min((span.phrase.box[0] for span in spans), default=0))
    for index, row in enumerate(rows):
        for span in row:
            upper = _span_above(span, rows[max(index - 3, 0) : index])
            if upper is None or upper.wraps_to:
                continue
            edge = _right_edge(upper, ruling, margin, spans) if layout.to_shown else None
            if _wraps(upper, span, ruling, edge):
                upper.wraps_to, span.wraps_from = span, upper
    blocks = (Phrase.of(_words_from(span)) for span in spans if not span.wraps_from)
    return [block for block in blocks if block]


def _words_from(first: _Span) -> list[Word]:
    words: list[Word] = []
    span: _Span | None = first
    while span:
        line = list(span.phrase.words)
        if words and _is_one_word(words[-1].text, line[0].text):
            words[-1] = replace(words[-1], text=words[-1].text + line.pop(0).text)
        words += line
        span = span.wraps_to
    return [word for word in words if not word.struck]


def _is_one_word(end: str, start: str) -> bool:
    """A narrow cell breaks an email anywhere, and any line may break at a hyphen."""
    if re.search(r"[^\W\d]-$", end):
        return True
    is_whole = re.search(r"@.*\.(?:com|net|org|au|example)\W?$", end) and start not in ("u", ".au")
    return (
        "@" in end
        and not is_whole
        and bool(re.fullmatch(r"[a-z\d.-]+\W?", start))
        and (start not in ("and", "or", "on", "is") or end[-1] in ".@")
    )


def _middle(word: Word) -> float:
    return (word.top + word.bottom) / 2


def _with_ticks_placed(words: Sequence[Word]) -> Iterator[Word]:
    """A tick box with no words on its own line is moved in front of the nearest."""
    for word in words:
        size = word.bottom - word.top
        near = [
            other
            for other in (words if word.text in TICKS else ())
            if other.text not in TICKS and abs(_middle(other) - _middle(word)) < 2 * size
            if other.left < word.right + 3 * size and other.right > word.left - 3 * size
        ]
        level = [each for each in near if abs(_middle(each) - _middle(word)) < 0.6 * size]
        after = [
            each
            for each in near
            if each.left > word.left - 0.5 * size and each.origin is not Origin.FILLED
        ]
        if level:
            beside = min(level, key=lambda each: abs(each.left - word.right))
            yield replace(word, top=beside.top, bottom=beside.bottom)
            continue
        if not after:
            yield word
            continue
        option = min(after, key=lambda each: abs(each.left - word.left) + abs(each.top - word.top))
        yield replace(
            word, left=option.left - 2, right=option.left - 1, top=option.top, bottom=option.bottom
        )


def _lines(words: Sequence[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in sorted(words, key=_middle):
        if line:
            anchor = line[len(line) // 2]
            height = min(anchor.bottom - anchor.top, word.bottom - word.top)
            if _middle(word) - _middle(anchor) > 0.5 * height:
                yield sorted(line, key=lambda each: each.left)
                line = []
        line.append(word)
    if line:
        yield sorted(line, key=lambda each: each.left)


def _without_leaders(word: Word) -> Iterator[Word]:
    """Dot leaders and blanks to write on are space, however they are joined to the words."""
    if "@" in word.text and not re.search(r"[._]{3}", word.text):
        yield word
        return
    width = (word.right - word.left) / len(word.text)
    for part in re.finditer(r"[^\0]+", _LEADER.sub(lambda m: "\0" * len(m[0]), word.text)):
        left, right = word.left + width * part.start(), word.left + width * part.end()
        yield word if part[0] == word.text else replace(word, text=part[0], left=left, right=right)


def _with_colons(words: list[Word]) -> list[Word]:
    """A colon belongs to its label, though it may be lined up with the values."""
    joined: list[Word] = []
    for word in words:
        if joined and word.text.startswith(":"):
            joined[-1] = replace(joined[-1], text=joined[-1].text.rstrip(":") + ":")
            joined += [replace(word, text=word.text[1:])] if word.text[1:] else []
        else:
            joined.append(word)
    return joined


def _column_starts(rows: list[list[_Span]]) -> list[float]:
    return [span.phrase.box[0] for row in rows for span in row[1:]]


def _spans(line: list[Word], ruling: Ruling, columns: Sequence[float]) -> list[_Span]:
    words = _with_colons([part for word in line if word.text for part in _without_leaders(word)])
    if not words:
        return []
    # Typewriter faces have wide spaces, and OCR draws its boxes tight.
    letter = sum(word.right - word.left for word in words) / sum(len(word.text) for word in words)
    is_scan = words[0].origin is Origin.SCANNED
    pipes = [word.left for word in line if word.text == "|"]
    groups = [[word] for word in words[:1]]
    space = min((b.left - a.right for a, b in pairwise(words) if b.left > a.right), default=0.0)
    for previous, word in pairwise(words):
        height = max(previous.bottom - previous.top, word.bottom - word.top, 1.9 * letter)
        gap = (word.left - previous.right) / height
        ruled = ruling.down_between(previous.right - 1, word.left + 1, _middle(word)) is not None
        piped = any(previous.right <= x <= word.left for x in pipes)
        is_marker = len(groups[-1]) == 1 and ITEM_NUMBER.fullmatch(previous.text)
        is_own_cell = len(groups[-1]) == 1 or groups[-1][-2].text.endswith(":")
        if previous.text == "$" and word.text[0].isdigit() and is_own_cell:
            apart = False
        elif previous.text in TICKS:
            apart = gap > 3
        else:
            # A long line can run up to the next column, which the rows around it give away.
            lined_up = sum(abs(word.left - x) < 0.3 for x in columns) >= 2
            is_column = (
                lined_up and word.left - previous.right > 1.3 * space and not (is_marker or is_scan)
            )
            sizes = sorted(each.bottom - each.top for each in (previous, word))
            is_restyled = not is_scan and sizes[0] < 0.88 * sizes[1] and gap > 0.45
            apart = (
                ruled or piped or is_column or is_restyled or gap > (3 if is_marker else _GUTTER)
            )
        if apart:
            groups.append([])
        groups[-1].append(word)
    spans = [_Span(Phrase.of(group)) for group in _rejoin_sentences(groups, ruling)]
    for left, right in pairwise(spans):
        left.after, right.before = right, left
    return spans


def _rejoin_sentences(groups: list[list[Word]], ruling: Ruling) -> list[list[Word]]:
    """A sentence with blanks filled in, or justified, has gaps but is still one sentence."""
    joined = groups[:1]
    for previous, group in pairwise(groups):
        end, start = previous[-1], group[0]
        if ruling.down_between(end.right - 1, start.left + 1, _middle(start)) is not None:
            joined.append(group)
            continue
        lone_tick = len(group) == 1 and start.text in TICKS
        gap = (start.left - end.right) / (start.bottom - start.top or 1)
        running = gap < 1.6 and end.text.islower() and start.text.islower() and len(groups) > 3
        if (lone_tick and gap < 3 and group is groups[-1]) or running:
            joined[-1] = joined[-1] + group
        else:
            joined.append(group)
    return joined


def _span_above(span: _Span, rows: list[list[_Span]]) -> _Span | None:
    left, _, right, _ = span.phrase.box
    for row in reversed(rows):
        over = [each for each in row if each.phrase.box[0] < right and each.phrase.box[2] > left]
        if over:
            return over[0]
    return None


def _wraps(upper: _Span, lower: _Span, ruling: Ruling, edge: float | None) -> bool:
    """Whether the lower line goes on from the upper. `edge` is where the upper had to stop."""
    above, below = upper.phrase, lower.phrase
    if not _could_wrap(above, below, ruling):
        return False
    last, first = above.words[-1], below.words[0]
    phone = patterns.PHONE.search(f"{above.text[-14:]} {below.text}")
    is_phone = phone and phone.start() < len(above.text[-14:]) < phone.end()
    is_phone = is_phone and not patterns.PHONE.search(above.text[-18:])
    if (
        first.text.endswith(",")
        and patterns.STREET.search(f"{last.text} {first.text}")
        and len(above.words) > 6
    ):
        return True
    if _is_one_word(last.text, first.text) or _MID_NAME.search(above.text) or is_phone:
        return True
    whole = Label(f"{above.text} {below.text}")
    if below.text.islower() and above.text[0].isupper() and whole.is_familiar and not whole.unknown:
        if (
            not re.search(r"[\d@:]", above.text)
            and last.bold == first.bold
            and len(below.words) < 3
        ):
            return True
    is_sentence = len(above.words) >= 7
    if above.text.endswith(":") and not is_sentence:
        return False
    # A row with a label of its own is a new row, though two columns of prose wrap side by side.
    beside = lower.before
    is_in_panel = is_sentence and beside and not Label(beside.phrase.text).is_familiar
    if (
        beside
        and not (beside.wraps_from or is_in_panel)
        and len(beside.phrase.words) < 7
        and upper.before
    ):
        return above.text.count("(") > above.text.count(")")
    if lower.after and upper.after and not is_sentence and _starts_row(lower, above, ruling):
        return False
    is_label = Label(above.text).is_familiar and not is_sentence
    if _LEFT_OPEN.search(above.text) and not is_label:
        return True
    is_contact = _HOLDS_CONTACT.match(below.text) or _HOLDS_CONTACT.match(above.text)
    ends_sentence = above.text.endswith((".", "?"))
    if (is_contact and not is_sentence) or (
        last.bold != first.bold and (ends_sentence or not is_sentence)
    ):
        return False
    if below.text.lstrip("(")[:1].islower() and not ends_sentence:
        return True
    if edge is None:
        # With no page, only plain text is wrapped, and then only in the middle of a sentence.
        return (
            not ends_sentence
            and _PLAIN_TEXT_WIDTH[0] <= len(above.text + first.text)
            and (
                len(above.text) <= _PLAIN_TEXT_WIDTH[1]
                and patterns.is_prose(f"{above.text} {below.text}")
            )
        )
    is_full = edge - above.box[2] < first.right - first.left + 1.5 * above.line_height
    return is_full and not (is_label and not Label(below.text).is_familiar)


def _could_wrap(above: Phrase, below: Phrase, ruling: Ruling) -> bool:
    scanned = above.words[0].origin is Origin.SCANNED
    height = max(above.line_height, below.line_height) if scanned else above.line_height
    middles = _middle(above.words[0]), _middle(below.words[0])
    return not (
        middles[1] - middles[0] > (1.9 if scanned else 1.75) * height
        or abs(below.line_height - above.line_height) > (0.4 if scanned else 0.12) * height
        or not -3 * height < below.box[0] - above.box[0] < 4 * height
        or ruling.across_between(*middles, below.box[0] + 2)
        or below.words[0].text in TICKS
        or _OPENS_WITH_LABEL.match(below.text)
        or (ITEM_NUMBER.match(below.text) and not _LEFT_OPEN.search(above.text))
    )


def _starts_row(span: _Span, upper: Phrase, ruling: Ruling) -> bool:
    """Whether a line at the left of a table begins a row, going by what lies beside it."""
    assert span.after
    if ruling.band(span.phrase.box) and ruling.down_between(
        span.phrase.box[2], span.after.phrase.box[0], _middle(span.phrase.words[0])
    ):
        return False  # no rule divides it from the line above, so both are in one cell
    text = span.phrase.text
    if text[0].islower() and upper.text[0].isupper() and not re.search(r"[\d@]", text + upper.text):
        return False
    return not (text[0] == "(" or text.count(")") > text.count("("))


def _right_edge(span: _Span, ruling: Ruling, margin: float, page: list[_Span]) -> float:
    left, top, right, bottom = span.phrase.box
    rule = ruling.down_between(right - 1, margin + 20, (top + bottom) / 2)
    if rule is not None:
        return rule
    if span.after:
        return span.after.phrase.box[0] - span.phrase.line_height
    if len(span.phrase.words) < 7:
        return margin
    # Prose is as wide as the lines around it: plain text is wrapped well short of the margin.
    near = 6 * span.phrase.line_height
    boxes = (each.phrase.box for each in page)
    return max(box[2] for box in boxes if abs(box[1] - top) < near and box[0] < (left + right) / 2)
