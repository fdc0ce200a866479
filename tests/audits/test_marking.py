import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.review.marking import differences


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


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_marking_never_changes_a_value(first, second):
    assert ["".join(run.text for run in runs) for runs in differences(first, second)] == [
        first,
        second,
    ]
