"""One invented deal, and short ways to vary it. A change to None leaves the field out."""

from comparisons import Particulars, Rules, compare_contract_to_eoi

DEAL = {
    "lot_number": "318",
    "property_address": "Currawong Street, Tallowby VIC 3971",
    "total_price": 642000,
    "finance_terms": True,
    "purchaser_first_name_1": "Ada Marie",
    "purchaser_last_name_1": "Quill",
    "purchaser_email_1": "ada@post.example",
    "purchaser_mobile_1": "0491 570 156",
    "purchaser_first_name_2": "Tomas",
    "purchaser_last_name_2": "O'Dwyer",
    "purchaser_email_2": "tomas@post.example",
    "purchaser_mobile_2": "0491 570 157",
    "solicitor_email": "office@harkaway.example",
}
PACKAGE = {"land_price": 280000, "build_price": 362000}
DETAILS = ("first_name", "last_name", "email", "mobile")


def person(number, *details):
    """Details left off the end are left out of the document."""
    padded = (*details, None, None, None, None)
    return {f"purchaser_{name}_{number}": each for name, each in zip(DETAILS, padded, strict=False)}


ADA, TOMAS = ([DEAL[f"purchaser_{name}_{number}"] for name in DETAILS] for number in (1, 2))
SWAPPED = person(1, *TOMAS) | person(2, *ADA)
NOBODY = person(1) | person(2)
COMPANY = NOBODY | {"purchaser_entity": "Quillfeather Holdings Pty Ltd"}


def check(eoi=(), contract=(), *, both=(), **rules):
    deal = DEAL | dict(both)
    return compare_contract_to_eoi(deal | dict(eoi), deal | dict(contract), Rules(**rules))


def side(changes=(), **attributes):
    return Particulars(Particulars.from_values(DEAL | dict(changes)).readings, **attributes)


def differing(result):
    return [each.field for each in result.mismatches]


def asked(result):
    return [each.field for each in result.review_reasons]


def noted(result):
    return [each.field for each in result.notes]


def row(result, field):
    return next(each for each in result.rows if each.field == field)
