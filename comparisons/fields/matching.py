"""Judging each row: does it match, differ, or need a person?"""

from collections.abc import Iterator
from dataclasses import replace

from comparisons.fields import kinds
from comparisons.fields.addresses import Address
from comparisons.fields.catalogue import Severity, field_for, show, split_name
from comparisons.fields.deal import Deal
from comparisons.fields.instructions import NAME_FIELDS
from comparisons.fields.ownership import compare_shares
from comparisons.fields.periods import describe, is_counted
from comparisons.fields.readings import Reading, Side
from comparisons.fields.results import Finding, Note, ReviewReason, Row

_NOTE_WHEN_ONE_SIDED = {"tenancy_split", "purchaser_acn", "vendor_acn"}
_FRAUD_WARNING = (
    "The solicitor's email has a different domain. This is how payment fraud starts: confirm it "
    "by phone, on a number that you already hold."
)


def check_rows(deal: Deal) -> Iterator[Finding]:
    for row in deal.rows:
        for side, reading in ((Side.EOI, row.eoi), (Side.CONTRACT, row.contract)):
            if reading:
                yield from _doubts(deal, row, side, reading)
        if any(reading and reading.value is None for reading in (row.eoi, row.contract)):
            continue  # unread is never equal to anything, nor different from it
        if row.field == "gst_payable":
            silence = Reading(False)
            row = replace(row, eoi=row.eoi or silence, contract=row.contract or silence)
        if row.eoi and row.contract:
            yield from _both_state(deal, row, row.eoi, row.contract)
        elif row.eoi:
            yield from _only_eoi_states(deal, row)
        else:
            yield from _eoi_is_silent(deal, row)


def _doubts(deal: Deal, row: Row, side: Side, reading: Reading) -> Iterator[Finding]:
    is_minor = row.severity == Severity.LOW and not deal.rules.requires(row.field)
    subject = f"the {row.title} in the {side.noun}"
    if reading.doubt:
        reason = f"Check {subject}. {reading.doubt}"
    elif reading.value is None:
        reason = f"The {side.noun} seems to state the {row.title}, but it could not be read."
    elif reading.is_unconfirmed:
        given = show(row.field, reading.value)
        reason = f"Check {subject}. It was read as {given}, and a second reading was unsure."
    elif reading.confidence < deal.rules.min_confidence and not is_minor:
        reason = f"Check {subject}. It seems to be {show(row.field, reading.value)}."
    else:
        return
    if reading.value is None and is_minor and not reading.rivals:
        yield Note(row.field, f"Not checked: {subject} could not be read.")
    else:
        yield ReviewReason(row.field, reason, (side,), acknowledgeable=False)


def _both_state(deal: Deal, row: Row, wanted: Reading, found: Reading) -> Iterator[Finding]:
    assert wanted.value is not None and found.value is not None
    base, kind = split_name(row.field)[0], field_for(row.field).kind
    if wanted.doubt or found.doubt:
        return  # a person is being asked which value stands
    if kind is kinds.SHARES:
        yield from compare_shares(deal, row, str(wanted.value), str(found.value))
    elif deal.rules.same(row.field, wanted.value, found.value):
        return
    elif base in NAME_FIELDS:
        yield from _compare_names(deal, row, str(wanted.value))
    elif base == "total_deposit" and deal.awaits_building_contract:
        note = "The total deposit is not compared until both contracts are in."
        yield Note(row.field, note, is_unchecked=True)
    elif kind is kinds.EMAIL:
        yield row.mismatch(_email_warning(base, str(wanted.value), str(found.value)))
    elif kind is kinds.DAYS:
        request = f"{row.title} from {describe(found, 'after')} to {describe(wanted, 'after')}"
        yield replace(row.mismatch(), request=request)
    else:
        yield row.mismatch()


def _compare_names(deal: Deal, row: Row, wanted: str) -> Iterator[Finding]:
    base, number = split_name(row.field)
    pair = next(each for each in deal.pairs if each.number == number)
    found = pair.names_found()[NAME_FIELDS.index(base)]
    if not deal.rules.same(row.field, wanted, found):
        yield replace(row.mismatch(), contract_value=found)
    elif base == "purchaser_last_name":
        note = f"The documents divide {pair.name} into given and family names at different places."
        yield Note(row.field, note)


def _email_warning(field: str, wanted: str, found: str) -> str | None:
    if wanted.lower() == found.lower():
        return "Only the letter case differs."
    domains = {address.rpartition("@")[2].lower() for address in (wanted, found)}
    return _FRAUD_WARNING if field == "solicitor_email" and len(domains) > 1 else None


def _only_eoi_states(deal: Deal, row: Row) -> Iterator[Finding]:
    base, number = split_name(row.field)
    absent = f"The EOI gives the {row.title}, but the contract does not seem to."
    checked = deal.decisions.has_checked(Side.CONTRACT, row.contract_field)
    others_named = any(pair.contract and pair.contract.name for pair in deal.pairs)
    dropped = any(pair.number == number and not pair.contract for pair in deal.pairs)
    entities = [side.value("purchaser_entity") for side in deal.sides.values()]

    if base in NAME_FIELDS and all(entities) and not others_named and not checked:
        reason = f"The EOI names {row.person} as well as the entity. Are they a purchaser too?"
        yield ReviewReason(row.field, reason, (Side.EOI, Side.CONTRACT))
    elif base == "purchaser_entity" or (base in NAME_FIELDS and dropped):
        yield row.mismatch()
        if not (others_named or entities[1] or checked):
            yield ReviewReason(row.field, absent, (Side.CONTRACT,), acknowledgeable=False)
    elif (dropped and others_named) or _is_explained(deal, row.field):
        return
    elif deal.rules.requires(row.field) or base in NAME_FIELDS:
        # The purchaser is there, so the request is for the missing name and not for them.
        request = f"purchaser name by giving it in full as {row.person}"
        yield replace(row.mismatch(), request=request if base in NAME_FIELDS else None)
        if not checked:
            yield ReviewReason(row.field, absent, (Side.CONTRACT,), acknowledgeable=False)
    elif row.severity == Severity.LOW or base in _NOTE_WHEN_ONE_SIDED:
        yield _only(Side.EOI, row)
    elif checked:
        yield row.mismatch()  # a person has looked, and the term really was left out
    else:
        yield ReviewReason(row.field, absent, (Side.CONTRACT,))


def _is_explained(deal: Deal, field: str) -> bool:
    """Whether another finding accounts for the contract's silence."""
    if field in ("finance_days", "finance_date") and deal.contract.value("finance_terms") is False:
        return True
    if field in ("total_price", "build_price", "build_deposit"):
        return deal.awaits_building_contract
    return is_counted(deal, field)


def _eoi_is_silent(deal: Deal, row: Row) -> Iterator[Finding]:
    base, number = split_name(row.field)
    buyers_known = "purchaser_entity" in deal.eoi.readings or any(
        pair.eoi and pair.eoi.name for pair in deal.pairs
    )
    added = not any(
        each.number == number and each.eoi and each.eoi.is_person for each in deal.pairs
    )
    if base == "purchaser_entity" and row.contract and buyers_known:
        yield row.mismatch()
    elif base in NAME_FIELDS and buyers_known and added:
        if row.contract:
            yield row.mismatch()
    elif deal.rules.requires(row.field) and not (base == "lot_number" and _is_established(deal)):
        # Once a person has looked and found nothing, all that is left is to accept the gap.
        checked = deal.decisions.has_checked(Side.EOI, row.eoi_field)
        reason = f"The EOI does not seem to give the {row.title}, so it could not be checked."
        yield ReviewReason(row.field, reason, (Side.EOI,), acknowledgeable=checked)
    elif row.contract and not is_counted(deal, row.field):
        yield _only(Side.CONTRACT, row)


def _is_established(deal: Deal) -> bool:
    """A home that is already built is known by its street number."""
    address = deal.eoi.value("property_address")
    is_package = "land_price" in deal.eoi.readings or "build_price" in deal.eoi.readings
    return bool(address) and Address.of(address).is_numbered and not is_package


def _only(side: Side, row: Row) -> Note:
    reading = row.eoi or row.contract
    if row.field == "nominee" and reading and reading.value:
        return Note(row.field, f"Only the {side.noun} allows a nominee.")
    return Note(row.field, f"Only the {side.noun} gives the {row.title}.", restates_row=True)
