import json
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from comparisons.extraction.language_model import LanguageModel
from tests.extraction.deals import (
    audit,
    contract_page,
    differences,
    eoi,
    notes,
    questions,
    typed,
)

NOTHING = {"quote": "", "value": ""}
NEIGHBOUR = "The fence is shared with the owner of number 95 next door."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        self.wfile.write(self.server.reply(body["messages"][-1]["content"]))


def http(body, status=200):
    return f"HTTP/1.0 {status} Mock\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def completion(content):
    return http(json.dumps({"choices": [{"message": {"content": content}}]}))


class Endpoint(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.model = LanguageModel(f"http://127.0.0.1:{self.server_port}/v1/", "small", "s3cret")
        self.requests = []
        self.answers(**NOTHING)

    def answers(self, **answer):
        """Gives this answer about the contract, and finds nothing in the EOI."""
        self.reply = lambda asked: completion(json.dumps(answer if "Vendor" in asked else NOTHING))


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Endpoint() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def checked(model, changes=None, *more):
    contract = typed("contract.txt", contract_page(changes, *more))
    return audit(eoi(), contract, model=model)


def test_it_is_off_until_an_address_is_set(monkeypatch):
    monkeypatch.delenv("PARTICULARS_LLM_URL", raising=False)
    monkeypatch.setenv("PARTICULARS_LLM_MODEL", "small")
    monkeypatch.setenv("PARTICULARS_LLM_KEY", "s3cret")
    assert LanguageModel.from_environment() is None

    monkeypatch.setenv("PARTICULARS_LLM_URL", "https://llm.example/v1")
    model = LanguageModel.from_environment()
    assert model == LanguageModel("https://llm.example/v1", "small", "s3cret")
    assert "s3cret" not in repr(model)


def test_nothing_is_sent_when_the_documents_agree(endpoint):
    assert checked(endpoint.model).is_valid
    assert endpoint.requests == []


def test_each_document_is_asked_about_without_the_other_ones_value(endpoint):
    checked(endpoint.model, {"Lot": "59"})

    (path, headers, about_eoi), (_, _, about_contract) = endpoint.requests
    assert (path, about_eoi["model"]) == ("/v1/chat/completions", "small")
    assert headers["Authorization"] == "Bearer s3cret"
    assert "Lot: 95" in str(about_eoi) and "59" not in str(about_eoi)
    assert "Lot: 59" in str(about_contract) and "95" not in str(about_contract)


def test_no_authorization_is_sent_without_a_key(endpoint):
    checked(LanguageModel(endpoint.model.url, "small"), {"Lot": "59"})
    assert "Authorization" not in endpoint.requests[0][1]


def test_an_answer_that_agrees_changes_nothing(endpoint):
    endpoint.answers(quote="Lot: 59", value="59")
    assert checked(endpoint.model, {"Lot": "59"}) == checked(None, {"Lot": "59"})


def test_an_answer_that_would_make_a_mismatch_match_only_raises_a_question(endpoint):
    endpoint.answers(quote="number 95 next door", value="95")
    result = checked(endpoint.model, {"Lot": "59"}, NEIGHBOUR)

    assert differences(result) == {"lot_number": ("95", "59")}
    assert "lot_number" in questions(result)
    assert [rival.value for rival in result.contract["lot_number"].rivals] == ["95"]
    assert "reads the lot number in the contract as 95, from “number 95 next" in notes(result)


def test_a_value_that_only_the_model_found_is_suggested_and_not_used(endpoint):
    aside = "Keys are handed over at settlement. Pencil in 15/03/2027 with the removalist."
    endpoint.answers(quote="Pencil in 15/03/2027", value="15 March 2027")
    alone = checked(None, {"Settlement date": None}, aside)
    result = checked(endpoint.model, {"Settlement date": None}, aside)

    assert "settlement_date" in questions(result)
    assert result.review_reasons == alone.review_reasons
    assert "reads the settlement date in the contract as 15 March 2027" in notes(result)


def test_a_value_that_could_not_be_read_stays_a_question(endpoint):
    endpoint.answers(quote="Diary: 15/03/2027", value="2027-03-15")
    result = checked(endpoint.model, {"Settlement date": "see diary"}, "Diary: 15/03/2027")

    reading = result.contract["settlement_date"]
    assert (reading.value, reading.rivals[0].value) == (None, date(2027, 3, 15))
    assert "settlement_date" in questions(result)


@pytest.mark.parametrize(
    ("changes", "quote", "value"),
    [
        pytest.param({"Lot": "59"}, "Lot: 95", "95", id="an invented quote"),
        pytest.param({"Lot": "59"}, "", "95", id="no quote"),
        pytest.param({"Lot": "59"}, "Lot: 59", "95", id="a value that is not in its quote"),
        pytest.param({"Lot": "955"}, "Lot: 95", "95", id="a quote cut within a number"),
        pytest.param({"Price": "$1,565,000"}, "565,000", "565000", id="the tail of an amount"),
        pytest.param({"Price": "$556,000"}, "Price: $556,000", "a lot", id="not an amount"),
    ],
)
def test_an_answer_that_the_page_does_not_bear_out_is_dropped(endpoint, changes, quote, value):
    endpoint.answers(quote=quote, value=value)
    assert checked(endpoint.model, changes) == checked(None, changes)
    assert len(endpoint.requests) == 2


@pytest.mark.parametrize(
    "line",
    ["This contract is not subject to finance.", "☐ This contract is subject to finance."],
)
def test_a_quote_cannot_leave_out_what_negates_it(endpoint, line):
    endpoint.answers(quote="subject to finance", value="yes")
    changes = {"Subject to finance": None}
    assert checked(endpoint.model, changes, line) == checked(None, changes, line)
    assert len(endpoint.requests) == 2


@pytest.mark.parametrize(
    "content",
    ["It is lot 95.", '{"quote": "Lot', "[]", "{}", '{"quote": 5, "value": null}', None],
)
def test_a_malformed_answer_is_dropped_and_the_next_question_asked(endpoint, content):
    endpoint.reply = lambda asked: completion(content)
    assert checked(endpoint.model, {"Lot": "59"}) == checked(None, {"Lot": "59"})
    assert len(endpoint.requests) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (http("{}", 401), "HTTP status 401"),
        (http("{}", 503), "HTTP status 503"),
        (http("<html>Sign in</html>"), "did not answer with a chat completion"),
        (http('{"choices": []}'), "did not answer with a chat completion"),
        (completion("{}")[:-5], "could not be reached"),
        (b"", "could not be reached"),
    ],
    ids=["wrong key", "outage", "web page", "no choices", "cut short", "hangs up"],
)
def test_a_failing_endpoint_is_noted_once_and_the_audit_stands(endpoint, reply, cause):
    endpoint.reply = lambda asked: reply
    result = checked(endpoint.model, {"Lot": "59"})

    assert differences(result) == {"lot_number": ("95", "59")}
    assert not result.needs_human_review
    assert cause in notes(result)
    assert len(endpoint.requests) == 1


def test_an_address_without_a_scheme_is_named_as_the_fault(endpoint):
    model = LanguageModel(endpoint.model.url.removeprefix("http://"), "small")
    assert "does not start with http://" in notes(checked(model, {"Lot": "59"}))


def test_one_audit_asks_at_most_twelve_questions(endpoint):
    changes = {
        "Purchaser": "Tobias Renn",
        "Lot": "12",
        "Property address": "3 Quarry Lane, Lara VIC 3212",
        "Price": "$410,000",
        "Subject to finance": "No",
        "Settlement date": "1 June 2027",
    }
    assert checked(endpoint.model, changes) == checked(None, changes)
    assert len(endpoint.requests) == 12
