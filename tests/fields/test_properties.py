"""What must hold for any deal. The examples are seeded, so every run tries the same ones."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from comparisons import Reading, compare_contract_to_eoi
from comparisons.fields import FIELDS, Severity, Status, field_for
from tests.fields.deals import asked, differing
from tests.fields.strategies import (
    deals,
    purchaser_count,
    reformatted,
    reordered,
    shares_of,
    values_of,
)

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)


def changed(data, deal, name):
    values = shares_of(purchaser_count(deal)) if name == "tenancy_split" else values_of(name)
    return deal | {name: data.draw(values.filter(lambda value: value != deal[name]))}


def assert_all_match(result):
    assert result.is_valid
    assert {row.status for row in result.rows} == {Status.MATCH}


@seeded
@given(deals())
def test_a_deal_matches_itself(deal):
    assert_all_match(compare_contract_to_eoi(deal, deal))


@seeded
@given(deals(), st.data())
def test_the_order_of_purchasers_changes_nothing(deal, data):
    assert_all_match(compare_contract_to_eoi(deal, data.draw(reordered(deal))))


@seeded
@given(deals(), st.data())
def test_the_formatting_of_values_changes_nothing(deal, data):
    eoi, contract = data.draw(reformatted(deal)), data.draw(reformatted(deal))
    assert_all_match(compare_contract_to_eoi(eoi, contract))


@settings(seeded, max_examples=20)
@given(deals(), st.data())
def test_changing_any_one_value_is_reported_against_that_field(deal, data):
    for name in deal:
        result = compare_contract_to_eoi(deal, changed(data, deal, name))
        assert not result.is_valid
        assert name in differing(result)
        assert "_" not in result.amendment_recommendation
        assert "None" not in result.amendment_recommendation


@seeded
@given(deals(), st.data())
def test_neither_order_nor_formatting_hides_a_change(deal, data):
    contract = changed(data, deal, data.draw(st.sampled_from(sorted(deal))))
    disguised = data.draw(reformatted(data.draw(reordered(contract))))
    plain, result = (compare_contract_to_eoi(deal, each) for each in (contract, disguised))
    assert not result.is_valid
    assert differing(result) == differing(plain)


@settings(seeded, max_examples=10)
@given(deals())
def test_a_field_that_matters_is_always_asked_about_when_unread(deal):
    for name in (name for name in deal if field_for(name).severity is not Severity.LOW):
        unread = deal | {name: Reading(None, 0.0)}
        for sides in ((deal, unread), (unread, deal), (unread, unread)):
            assert asked(compare_contract_to_eoi(*sides))


_NAMES = [f"{each.name}_1" if each.per_purchaser else each.name for each in FIELDS]
_ANYTHING = st.dictionaries(
    st.sampled_from([*_NAMES, "contract_date", "purchaser_last_name_7"]),
    st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | st.text(),
)


@seeded
@given(deals(), _ANYTHING, _ANYTHING)
def test_any_values_at_all_get_a_consistent_verdict(deal, eoi, contract):
    result = compare_contract_to_eoi(deal | eoi, deal | contract).to_dict()
    assert result["is_valid"] == (not result["mismatches"] and not result["review_reasons"])
