"""How purchasers hold the land: jointly, or in shares listed in purchaser order."""

import re
from collections.abc import Iterable
from fractions import Fraction

JOINT = "joint"
IN_COMMON = "in common"
"""Tenants in common, with no shares given."""

_SHARE = r"\d{1,4}(?:\.\d+)?"


def parse_shares(text: str) -> str:
    if re.fullmatch(r"(?:as )?joint(?:ly| tenan\w+)?", text, re.IGNORECASE):
        return JOINT
    if re.fullmatch(r"(?:tenan\w+ )?in common", text, re.IGNORECASE):
        return IN_COMMON
    shares = [] if "joint" in text.lower() else _listed(text)
    if any(shares):
        return write_shares(shares)
    raise ValueError(f"“{text}” is not a way to hold land. Write “joint”, or shares like 90/10.")


def _listed(text: str) -> list[Fraction]:
    fractions = re.findall(r"(?<![\d./])(\d{1,3})/([1-9]\d{0,2})(?![\d./])", text)
    if len(fractions) > 1:
        return [Fraction(100 * int(part), int(whole)) for part, whole in fractions]
    # A figure outside the list would go uncompared, so the list must hold them all.
    listed = re.fullmatch(rf"\D*({_SHARE} ?%?(?: ?[/:,-] ?{_SHARE} ?%?)+|100)\D*", text)
    return [Fraction(share) for share in re.findall(_SHARE, listed[1] if listed else "")]


def write_shares(shares: Iterable[Fraction]) -> str:
    return "/".join(f"{round(float(share), 2):g}" for share in shares)


def same_shares(first: str, second: str) -> bool:
    if JOINT in (first, second):
        return first == second
    return IN_COMMON in (first, second) or _percentages(first) == _percentages(second)


def _percentages(split: str) -> list[Fraction]:
    # To one decimal place, since thirds are printed as 33.33, 33.33 and 33.34.
    shares = [Fraction(share) for share in split.split("/")]
    return [round(100 * share / sum(shares), 1) for share in shares]


def show_shares(split: str) -> str:
    return {JOINT: "joint tenants", IN_COMMON: "tenants in common"}.get(split, split)
