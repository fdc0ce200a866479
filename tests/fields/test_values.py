"""What counts as the same value."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from comparisons.fields import Status, parse
from tests.fields.deals import DEAL, asked, check, differing, noted, row

SAME = [
    ("lot_number", "318", 318),
    ("lot_number", "318", " Lot 318 "),
    ("lot_number", "318", "LOT318"),
    ("lot_number", "318", "Lot No. 318"),
    ("lot_number", "12A", "12 a"),
    ("plan_number", "PS812345K", "ps 812345 k"),
    ("property_address", "4 Ibis St, Tallowby VIC 3971", "4 IBIS STREET TALLOWBY 3971 Victoria"),
    ("property_address", "Ibis Rd, Mt Tallow VIC 3971", "Lot 318, Ibis Road, Mount Tallow"),
    ("property_address", "Unit 2, 4 Ibis St, Tallowby", "2/4 Ibis Street, Tallowby, Australia"),
    ("title_reference", "Volume 11802 Folio 047", "11802/47"),
    ("total_price", 642000, "$642,000.00"),
    ("total_price", 642000, "AUD 642 000"),
    ("total_price", 642000, "$642k"),
    ("total_price", 642000.1, Decimal("642000.10")),
    ("finance_terms", True, "Yes"),
    ("finance_terms", False, "not subject to finance"),
    ("finance_days", 21, "21 days"),
    ("settlement_date", "2027-03-04", "4/3/27"),
    ("settlement_date", date(2027, 3, 4), "Thursday, 4th March 2027"),
    ("sunset_date", datetime(2027, 3, 4, 9), "March 4, 2027"),
    ("purchaser_first_name_1", "Ada Marie", " ADA  MARIE"),
    ("purchaser_last_name_2", "O'Dwyer-Nash", "O’DWYER – NASH"),
    ("purchaser_last_name_2", "Peña", "Pen\u0303a"),
    ("purchaser_email_1", "ada@post.example", " ada@post.example "),
    ("purchaser_mobile_1", "0491 570 156", "+61 (0) 491-570-156"),
    ("solicitor_phone", "(03) 7010 1234", "7010 1234"),
    ("solicitor_firm", "Harkaway & Finch", "HARKAWAY AND FINCH"),
    ("purchaser_entity", "Ibis Pty Ltd ATF The Ibis Trust", "IBIS P/L as trustee for Ibis Trust"),
    ("purchaser_entity", "Ibis Pty. Limited", "Ibis Pty Ltd (ACN 600 000 001)"),
    ("purchaser_entity", "Ibis Pty Ltd ABN 12 600 000 001", "Ibis Pty Ltd ACN 600000001"),
    ("vendor_name", "Noor Vale and Idris Vale", "Idris Vale & Noor Vale"),
    ("tenancy_split", "joint", "as joint tenants"),
    ("tenancy_split", "70/30", "70% : 30%"),
    ("tenancy_split", "33.33/66.67", "1/3 and 2/3"),
    ("tenancy_split", "100", "100%"),
]
DIFFERENT = [
    ("lot_number", "318", "381", "HIGH"),
    ("lot_number", "12", "12A", "HIGH"),
    ("plan_number", "PS812345K", "PS812345L", "HIGH"),
    ("property_address", "4 Ibis St, Tallowby", "4 Ibis Ct, Tallowby", "HIGH"),
    ("property_address", "4 Ibis St, Tallowby 3971", "4 Ibis St, Tallowby 3917", "HIGH"),
    ("property_address", "4 Ibis St, Tallowby VIC", "4 Ibis St, Tallowby NSW", "HIGH"),
    ("property_address", "2/4 Ibis St, Tallowby", "24 Ibis St, Tallowby", "HIGH"),
    ("property_address", "Lot 318 Ibis St, Tallowby", "Lot 381 Ibis St, Tallowby", "HIGH"),
    ("total_price", 642000, 642000.01, "HIGH"),
    ("gst_payable", False, True, "HIGH"),
    ("finance_terms", True, False, "HIGH"),
    ("purchaser_first_name_1", "Ada Marie", "Ada", "HIGH"),
    ("purchaser_last_name_2", "Peña", "Pena", "HIGH"),
    ("purchaser_entity", "Ibis Pty Ltd", "Ibis Pty Ltd ATF Ibis Trust", "HIGH"),
    ("purchaser_entity", "Ibis Pty Ltd ACN 600 000 001", "Ibis Pty Ltd ACN 600 000 002", "HIGH"),
    ("purchaser_acn", "600 000 001", "600 000 002", "HIGH"),
    ("tenancy_split", "joint", "50/50", "HIGH"),
    ("tenancy_split", "joint", "tenants in common", "HIGH"),
    ("tenancy_split", "70/30", "30/70", "HIGH"),
    ("land_price", 280000, 281000, "MEDIUM"),
    ("build_price", 362000, 363000, "MEDIUM"),
    ("finance_days", 21, 14, "MEDIUM"),
    ("finance_date", "2027-03-04", "2027-04-03", "MEDIUM"),
    ("settlement_date", "2027-03-04", "3/4/2027", "MEDIUM"),
    ("settlement_days", 60, 90, "MEDIUM"),
    ("sunset_date", "2028-06-30", "2029-06-30", "MEDIUM"),
    ("title_reference", "12/DP812345", "12/SP812345", "LOW"),
    ("title_reference", "12/812345", "12A/812345", "LOW"),
    ("nominee", False, True, "LOW"),
    ("purchaser_email_2", "tomas@post.example", "Tomas@post.example", "LOW"),
    ("purchaser_mobile_1", "0491 570 156", "0491 570 159", "LOW"),
    ("solicitor_firm", "Harkaway Legal", "Harkaway Law", "LOW"),
    ("solicitor_name", "Wren Finch", "Ren Finch", "LOW"),
    ("solicitor_email", "a@firm.example", "b@firm.example", "LOW"),
    ("solicitor_phone", "(03) 7010 1234", "(02) 7010 1234", "LOW"),
    ("eoi_deposit", 1500, 2500, "LOW"),
    ("build_deposit", 1500, 2500, "LOW"),
    ("balance_deposit", 1500, 2500, "LOW"),
    ("total_deposit", 1500, 2500, "LOW"),
    ("vendor_name", "Tallow Land Pty Ltd", "Tallow Land No 2 Pty Ltd", "LOW"),
    ("vendor_acn", "600 000 001", "600 000 002", "LOW"),
]


@pytest.mark.parametrize(("field", "wanted", "found"), SAME)
def test_another_way_of_writing_a_value_matches(field, wanted, found):
    result = check({field: wanted}, {field: found})
    assert result.is_valid
    assert row(result, field).status is Status.MATCH


@pytest.mark.parametrize(("field", "wanted", "found", "severity"), DIFFERENT)
def test_another_value_is_a_mismatch_of_the_fields_severity(field, wanted, found, severity):
    result = check({field: wanted}, {field: found})
    assert [(each.field, each.severity) for each in result.mismatches] == [(field, severity)]
    assert (result.is_valid, result.risk_score) == (False, severity)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("lot_number", "TBA"),
        ("lot_number", "???"),
        ("lot_number", "Lot"),
        ("lot_number", True),
        ("lot_number", float("nan")),
        ("lot_number", ["318"]),
        ("property_address", "unknown"),
        ("total_price", "$64,20"),
        ("total_price", "642.000"),
        ("total_price", -642000),
        ("total_price", Decimal("1e999999999")),
        ("finance_terms", "maybe"),
        ("finance_days", "a fortnight"),
        ("settlement_date", "31/02/2027"),
        ("tenancy_split", "0/0"),
        ("tenancy_split", "joint tenants 70/30"),
        ("tenancy_split", "50/30 and 20"),
    ],
)
def test_an_unclear_value_never_matches_itself(field, given):
    result = check(both={field: given})
    assert asked(result) == [field, field]
    assert (result.is_valid, result.mismatches) == (False, [])


@pytest.mark.parametrize("blank", [None, "", "  ", "N/A", "-", "null"])
def test_a_blank_is_not_stated(blank):
    assert check({"purchaser_entity": blank}).is_valid
    assert asked(check(both={"lot_number": blank})) == ["lot_number"]


def test_a_key_that_names_no_field_is_noted():
    result = check(contract={"setlement_date": "2027-03-04", "document_id": "c-1"})
    assert noted(result) == [None]
    assert result.notes[0].note.endswith(": setlement_date.")


def test_a_key_may_be_written_in_words():
    assert check(contract={"lot_number": None, "Lot Number": DEAL["lot_number"]}).is_valid


def test_two_keys_for_one_field_must_agree():
    result = check(contract={"Lot Number": "7"})
    assert (asked(result), differing(result)) == (["lot_number"], [])


def test_a_refusal_says_how_to_write_the_value():
    with pytest.raises(ValueError, match="Write the day first"):
        parse("settlement_date", "12/25/2027")
