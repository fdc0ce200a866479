"""One small invented deal, and ways to audit changed copies of it."""

from comparisons.extraction import File, read_deal
from comparisons.fields import Rules, compare
from tests.documents.builders import pdf

ADDRESS = "14 Wattlebird Rise, Tarneit VIC 3029"
EOI_TERMS = {
    "Purchaser": "Mira Jane Okafor",
    "Lot": "95",
    "Property address": ADDRESS,
    "Price": "$565,000",
    "Subject to finance": "Yes",
    "Settlement date": "15 March 2027",
}
CONTRACT_TERMS = {"Vendor": "Saltbush Estates Pty Ltd", **EOI_TERMS}
EOI_TITLE = "EXPRESSION OF INTEREST"
CONTRACT_TITLE = "CONTRACT OF SALE OF LAND"
AGREEMENT = "The vendor sells and the purchaser buys the land on the terms of this contract."


def lines(terms, changes=None):
    """`changes` replaces or adds a label's value, and None removes the label."""
    return [f"{label}: {value}" for label, value in (terms | (changes or {})).items() if value]


def eoi_page(changes=None, *more):
    return [EOI_TITLE, *lines(EOI_TERMS, changes), *more]


def contract_page(changes=None, *more):
    return [CONTRACT_TITLE, AGREEMENT, *lines(CONTRACT_TERMS, changes), *more]


def eoi(changes=None, *more):
    return typed("eoi.txt", eoi_page(changes, *more))


def contract(changes=None, *more):
    return contract_of(contract_page(changes, *more))


def contract_of(*pages, name="contract.pdf"):
    return File(name, pdf(*pages))


def typed(name, *pages):
    """Plain text has no page image, so a suspect value in it is not sent for slow OCR."""
    return File(name, "\n\n".join(line for page in pages for line in page).encode())


def drawn(page_lines, *cells):
    """A page with these lines at its top, then cells of (x, points below the lines, text)."""

    def draw(canvas):
        for row, line in enumerate(page_lines):
            canvas.drawString(72, 780 - 24 * row, line)
        for x, down, text in cells:
            canvas.drawString(x, 760 - 24 * len(page_lines) - down, text)

    return draw


def audit(eoi_file, *contract_files, rules=None, model=None):
    rules = rules or Rules()
    return compare(*read_deal([eoi_file], contract_files, rules, model), rules)


def values(readings):
    return {name: reading.value for name, reading in readings.items()}


def differences(result):
    return {each.field: (each.eoi_value, each.contract_value) for each in result.mismatches}


def questions(result):
    return {each.field: each.reason for each in result.review_reasons}


def findings(result):
    """Empty when the contract is valid, and says why when it is not."""
    return differences(result) | questions(result)


def notes(result):
    return " ".join(each.note for each in result.notes)
