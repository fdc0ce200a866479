from tests.audits.deals import (
    THREE_HIGH,
    UNSURE_PRICE,
    accept_first,
    decide,
    fresh,
    letter_of,
    next_version,
    page,
    result_of,
    stage_of,
    told,
)


def acknowledge(client, audit):
    return decide(client, audit, "acknowledge", key=result_of(audit).review_reasons[0].key)


def test_three_high_differences_need_an_acknowledgement(client, check):
    audit = check(**THREE_HIGH)
    assert stage_of(audit) == "review"

    acknowledge(client, audit)
    assert stage_of(audit) == "approval"
    assert len(result_of(audit).mismatches) == 3


def test_an_unsure_value_cannot_be_waved_through(client, check):
    audit = check(total_price=UNSURE_PRICE)

    assert "Confirm or correct" in told(acknowledge(client, audit))
    assert not fresh(audit).result["is_valid"]


def test_an_accepted_difference_is_disclosed_to_the_solicitor(client, check):
    audit = check(total_price=481000)
    accept_first(client, audit)

    result = fresh(audit).result
    assert (result["is_valid"], result["accepted"][0]["field"]) == (True, "total_price")
    assert "$480,000 in the EOI, $481,000 in the contract" in letter_of(audit).body


def test_accepting_needs_a_reason(client, check):
    audit = check(total_price=481000)

    assert "Give a reason" in told(accept_first(client, audit, reason="  "))
    assert not fresh(audit).result["is_valid"]


def test_an_acceptance_carries_over_only_while_both_values_do(client, check):
    audit = check(total_price=481000)
    accept_first(client, audit)

    assert next_version(client, audit, total_price=481000).result["is_valid"]
    assert not next_version(client, audit, total_price=482000).result["is_valid"]


def test_minor_contact_differences_go_in_one_action_but_a_new_domain_stays(client, check):
    audit = check(
        purchaser_mobile_1="0491 570 313",
        purchaser_email_1="hana.p@post.example",
        solicitor_email="office@keane-law.example",
        vendor_name="Another Vendor Pty Ltd",
    )
    assert "Accept 2 minor contact differences" in page(client, audit)
    decide(client, audit, "accept-minor")

    left = {each.field for each in result_of(audit).mismatches}
    assert left == {"solicitor_email", "vendor_name"}


def test_an_agreed_change_becomes_the_term_that_later_versions_are_held_to(client, check):
    audit = check(total_price=495000)
    decide(client, audit, "agree", field="total_price", value="$495,000", reason="Email, 3 May")

    assert fresh(audit).result["is_valid"]
    assert "since the EOI was signed:\n- Total price: $495,000" in letter_of(audit).body
    assert next_version(client, audit).mismatches.get().eoi_value == 495000


def test_an_agreed_change_needs_its_reason(client, check):
    audit = check(total_price=495000)

    assert "when and how" in told(decide(client, audit, "agree", field="total_price", value="1"))
    assert not audit.decisions.exists()


def test_the_contracts_solicitor_address_is_never_offered_as_the_new_term(client, check):
    audit = check(solicitor_email="office@keane-law.example")

    card = client.get(audit.get_absolute_url()).context["desk"].differences[0]
    assert card.suggested_term == ""
    assert "payment fraud" in page(client, audit)
