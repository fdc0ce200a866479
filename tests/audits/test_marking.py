import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.review.marking import differences
from comparisons.fields import kinds


def bracketed(runs):
    return "".join(f"[{run.text}]" if run.marked else run.text for run in runs)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1[47]", "1[74]"),
        ("$4[12],500", "$4[21],500"),
        ("Kath[a]rine", "Kath[e]rine"),
        ("Owen[ James]", "Owen"),
        ("[Not ]Subject to Finance", "Subject to Finance"),
        ("Wattle [Grove]", "WATTLE [STREET]"),
        ("hana@[mail].example", "hana@[blog].example"),
        ("[H]ana@post.example", "[h]ana@post.example"),
    ],
)
def test_what_differs_is_marked(first, second):
    plain = (text.replace("[", "").replace("]", "") for text in (first, second))
    assert tuple(map(bracketed, differences(*plain))) == (first, second)


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        (kinds.ADDRESS, "2 Elm Circuit, Bega, New South Wales 255[0]", "2 Elm Cct Bega NSW 255[1]"),
        (kinds.ADDRESS, "2 Elm [Road], Sale VIC", "2 ELM [ST], Sale, Victoria"),
        (kinds.ADDRESS, "2 Elm St, Sale [North] VIC", "2 Elm Street, Sale VIC"),
        (kinds.PHONE, "+61 491 570 15[6]", "0491-570-15[9]"),
    ],
)
def test_formatting_is_not_marked(kind, first, second):
    plain = (text.replace("[", "").replace("]", "") for text in (first, second))
    assert tuple(map(bracketed, differences(*plain, kind))) == (first, second)


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text(), st.sampled_from([None, kinds.ADDRESS, kinds.PHONE]))
def test_marking_never_changes_a_value(first, second, kind):
    marked = differences(first, second, kind)
    assert ["".join(run.text for run in runs) for runs in marked] == [first, second]
