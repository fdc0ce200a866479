"""Reading a suspect field a second time."""

from types import SimpleNamespace

import pytest

from comparisons import Reading, compare_with_verification
from tests.fields.deals import DEAL, SWAPPED, asked, differing


class Extractor:
    def __init__(self, value=None, confidence=0.95):
        self.answer = SimpleNamespace(normalized_value=value, confidence=confidence)
        self.calls = []

    def re_extract_field(self, **call):
        self.calls.append(call)
        return self.answer


def verify(extractor, contract, eoi=()):
    return compare_with_verification(
        DEAL | {"document_id": "e-1"} | dict(eoi),
        DEAL | {"document_id": "c-1"} | contract,
        extractor,
    )


def reread(extractor):
    return [(call["document_id"], call["field_name"]) for call in extractor.calls]


@pytest.mark.parametrize(
    ("field", "value", "is_reread"),
    [
        ("finance_terms", False, True),
        ("lot_number", "381", True),
        ("lot_number", "3188", False),
        ("lot_number", "319", False),
        ("lot_number", "318", False),
        ("total_price", 624000, False),
        ("total_price", Reading(642000, 0.79), True),
        ("total_price", Reading(None, 0.0), True),
        ("sunset_date", {"value": "2028-07-01", "confidence": 0.3}, False),
        ("lot_number", Reading("381", 0.5, doubt="The cover says otherwise."), False),
    ],
)
def test_what_is_read_again(field, value, is_reread):
    extractor = Extractor()
    verify(extractor, {field: value})
    assert reread(extractor) == ([("c-1", field)] if is_reread else [])


def test_an_unsure_eoi_is_read_again_too():
    extractor = Extractor(642000)
    assert verify(extractor, {}, {"total_price": Reading(624000, 0.5)}).is_valid
    assert reread(extractor) == [("e-1", "total_price")]


def test_a_purchaser_is_asked_for_by_their_number_in_that_document():
    extractor = Extractor("Quill")
    assert verify(extractor, SWAPPED | {"purchaser_last_name_2": Reading("Quil", 0.5)}).is_valid
    assert reread(extractor) == [("c-1", "purchaser_last_name_2")]


def test_the_extractor_is_never_told_the_value_hoped_for():
    extractor = Extractor("381")
    verify(extractor, {"lot_number": "381"})
    (call,) = extractor.calls
    assert set(call) == {"document_id", "field_name", "location_hint", "reason"}
    assert "318" not in str(call)


@pytest.mark.parametrize("first", ["381", Reading("381", 0.6)])
def test_a_confident_second_reading_replaces_a_bare_or_unsure_one_with_a_note(first):
    result = verify(Extractor("318", 0.8), {"lot_number": first})
    assert result.is_valid
    assert [each.note for each in result.notes] == [
        "For the lot number in the contract, a second reading (318) replaced the first (381)."
    ]


@pytest.mark.parametrize("first", [False, Reading(False, 0.6), Reading(False, 0.99)])
def test_a_second_reading_that_agrees_confirms_the_mismatch(first):
    result = verify(Extractor(False), {"finance_terms": first})
    assert (differing(result), asked(result), result.notes) == (["finance_terms"], [], [])


@pytest.mark.parametrize("first", [Reading("381", 0.9), {"value": "381", "confidence": 0.9}])
def test_two_confident_readings_that_disagree_go_to_a_person(first):
    result = verify(Extractor("318"), {"lot_number": first})
    assert (differing(result), asked(result)) == ([], ["lot_number"])
    assert "One reading gives 381; a second gives 318." in result.review_reasons[0].reason


@pytest.mark.parametrize("first", ["381", Reading("381", 0.99)])
@pytest.mark.parametrize(
    "second", [("318", 0.79), ("381", 0.5), (None, 0.99), ("TBA", 0.99), ("318", float("nan"))]
)
def test_an_unsure_second_reading_leaves_the_mismatch_and_asks(first, second):
    result = verify(Extractor(*second), {"lot_number": first})
    assert differing(result) == asked(result) == ["lot_number"]
    assert result.mismatches[0].contract_value == "381"
    assert "a second reading was unsure" in result.review_reasons[0].reason


def test_the_callers_data_is_left_alone_and_needs_no_document_id():
    contract = DEAL | {"lot_number": "381"}
    assert compare_with_verification(DEAL, contract, Extractor("318")).is_valid
    assert contract == DEAL | {"lot_number": "381"}
