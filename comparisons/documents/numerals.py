"""The numbers of list items."""

_ROMAN = {
    **{"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50},
    **{"xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1},
}


def numeral(count: int, style: str) -> str:
    """`style` is one of Word's, such as decimal, lowerLetter or upperRoman."""
    if style == "none":
        return ""
    if not 0 < count < 4000 or not style.endswith(("Letter", "Roman")):
        return f"{count:02}" if style == "decimalZero" else str(count)
    if style.endswith("Letter"):
        repeats, letter = divmod(count - 1, 26)
        text = chr(ord("a") + letter) * (repeats + 1)
    else:
        text = ""
        for letters, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
