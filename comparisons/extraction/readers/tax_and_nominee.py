"""Whether GST is added to the price, and whether the purchaser may nominate another."""

import re
from collections.abc import Iterator, Sequence

from comparisons.extraction import cues
from comparisons.extraction.passages import Item, Passage, Zone
from comparisons.extraction.statements import LABELLED, WORDED, Statement, state
from comparisons.fields import Paper

_ADDED = re.compile(
    r"(?:\bplus|\+|\bexclusive of|\bexcl(?:\.|udes|uding)?|\bex\.?|not includ\w+)(?: any)? GST"
    r"|\bGST[ -]exclusive|\bGST\b[^.;]{0,50}\b(?:in addition|on top|added)",
    re.IGNORECASE,
)
_INCLUDED = re.compile(
    r"\binc(?:l\w*)?\.?(?: of)?(?: any)? GST|\bGST[ -](?:inc|free)|\bno GST"
    r"|\bGST\b[^.;]{0,20}\b(?:not|included)\b",
    re.IGNORECASE,
)
_PRICE_IS = re.compile(
    r"\b(?:price|offer|consideration)\b(?:(?!fee|cost|charge|deposit)[^;]){0,45}$", re.IGNORECASE
)
_YES_OR_NO = re.compile(r"\W*(?:(yes|permitted|allowed)|no|not (?:permitted|allowed))\b", re.I)
_OR_NOMINEE = re.compile(r"(?:and|&) ?/ ?or (?:\w+ )?nominee|\bor (?:\w+ )?nominee", re.IGNORECASE)


def read_gst(items: Sequence[Item]) -> Iterator[Statement]:
    for item in items:
        if item.zone is Zone.GENERAL or item.leaf.paper is Paper.BUILDING_CONTRACT:
            continue
        for passage in item.passages:
            if passage.ticked is not False and (added := _adds_gst(passage)) is not None:
                yield state("gst_payable", added, WORDED, passage)


def _adds_gst(passage: Passage) -> bool | None:
    label, text = passage.entry.label, passage.text
    if re.search(r"\bbox\b|\bunless\b|\bif\b(?! any)", text, re.IGNORECASE) and not passage.ticked:
        return None
    if passage.is_first and (label.field == "gst_payable" or "gst" in label.ideas):
        answer = _YES_OR_NO.match(text)
        if (answer or (passage.ticked and not text)) and (label.field or _ADDED.search(label.text)):
            return not answer or bool(answer[1])
        if not label.ideas & {"aside", "excluding"} and not passage.is_prose:
            text = f"GST {text}"
    added, included = _ADDED.search(text), _INCLUDED.search(text)
    match = added or included
    if not match or (added and included and "not includ" not in added[0].lower()):
        return None
    is_price = passage.is_first and label.ideas & {"price", "gst"} and "aside" not in label.ideas
    is_price = is_price and not passage.is_prose
    names_price = _PRICE_IS.search(text[: match.start()]) or re.match(
        r"(?: to| of)? the (?:purchase )?price", text[match.end() :], re.IGNORECASE
    )
    return bool(added) if is_price or names_price or passage.ticked else None


def read_nominee(items: Sequence[Item]) -> Iterator[Statement]:
    for item in items:
        if item.zone is not Zone.PARTICULARS:
            continue
        label = item.entry.label
        asks = label.field == "nominee" or cues.best_field(label.ideas, ["nominee"], frozenset())
        for passage in item.passages:
            answer = _YES_OR_NO.match(passage.text) if asks and passage.is_first else None
            if passage.ticked is False:
                continue
            if answer:
                yield state("nominee", bool(answer[1]), LABELLED, passage)
            elif not passage.is_prose and (words := _OR_NOMINEE.search(passage.text)):
                yield state("nominee", True, WORDED, passage, words.span())
