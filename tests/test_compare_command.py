"""`particulars compare`, as it is used from a shell."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from config.cli import main
from tests.documents.builders import pdf
from tests.fields.deals import DEAL, PACKAGE

ROOT = Path(__file__).parent.parent
TERMS = [
    "Purchaser: Ada Quill",
    "Lot: 318",
    "Property address: Currawong Street, Tallowby VIC 3971",
    "Subject to finance: Yes",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("eoi.json", DEAL)


@pytest.fixture
def run(capsys):
    def compare(*arguments):
        return main(["compare", *arguments]), *capsys.readouterr()

    return compare


def save(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return name


def contract(**changes):
    return save("contract.json", DEAL | {"vendor_name": "Tallow Land Pty Ltd"} | changes)


def cells(output, item):
    line = next(line for line in output.splitlines() if line.startswith(item))
    return [cell.strip() for cell in line.split("  ") if cell]


def in_a_process(*arguments, flags=(), stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *flags, "-m", "config", "compare", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
    )


def test_a_matching_contract_exits_0(run):
    code, output, errors = run("eoi.json", contract())
    assert (code, errors) == (0, "")
    assert output.startswith("Matches the EOI on the items checked.\n")
    assert cells(output, "Total price") == ["Total price", "$642,000", "$642,000", "same"]
    assert cells(output, "Vendor name")[1:] == ["-", "Tallow Land Pty Ltd", "not checked"]
    assert "Notes" not in output


def test_a_difference_exits_1_with_the_request_to_send(run):
    code, output, errors = run("eoi.json", contract(lot_number="77"))
    assert (code, errors) == (1, "")
    assert cells(output, "Lot number") == ["Lot number", "318", "77", "DIFFERS HIGH"]
    assert "Risk: HIGH" in output
    assert "(1) lot number from 77 to 318." in output


def test_a_question_exits_1_though_nothing_differs(run):
    code, output, _ = run("eoi.json", contract(total_price="TBA"))
    assert code == 1
    assert cells(output, "Total price")[2:] == ["unreadable", "UNSURE"]
    assert "For a person to check\n- Check the total price in the contract." in output


def test_a_long_email_is_shown_whole_with_its_warning(run):
    address = "conveyancing-team@harkaway-and-finch-legal.example"
    _, output, _ = run("eoi.json", contract(solicitor_email=address))
    assert cells(output, "Solicitor email")[2] == address
    assert "Warnings\n- Solicitor email:" in output


@pytest.mark.parametrize("place", [0, 1, 2])
def test_json_prints_the_result_and_nothing_else(run, place):
    arguments = ["eoi.json", contract(lot_number="77")]
    arguments.insert(place, "--json")
    code, output, _ = run(*arguments)
    result = json.loads(output)
    assert (code, result["is_valid"], result["needs_human_review"]) == (1, False, False)
    assert result["mismatches"] == [
        {"field": "lot_number", "eoi_value": "318", "contract_value": "77", "severity": "HIGH"}
    ]
    assert result["contract"]["lot_number"]["file"] == "contract.json"


def test_pdfs_are_compared_and_a_difference_is_located(run):
    eoi = save("eoi.pdf", pdf(["Expression of Interest", *TERMS, "Price: $642,000"]))
    pages = ["Contract of Sale", "Vendor: Tallow Land Pty Ltd", *TERMS], ["Price: $650,000"]
    code, output, _ = run(eoi, save("sale.pdf", pdf(*pages)))
    assert code == 1
    assert cells(output, "Total price")[1:] == ["$642,000", "$650,000", "DIFFERS HIGH"]
    assert "Where to look\n- Total price: eoi.pdf page 1, sale.pdf page 2" in output


def two_contracts(land, build, **changes):
    terms = DEAL | {"total_price": None}
    return (
        save(land, terms | {"land_price": PACKAGE["land_price"]}),
        save(build, terms | {"build_price": PACKAGE["build_price"]} | changes),
    )


def test_several_contract_files_are_one_version(run):
    files = two_contracts("land.json", "build.json")
    code, output, _ = run(save("eoi.json", DEAL | PACKAGE), *files, "--json")
    assert (code, json.loads(output)["contract"]["total_price"]["value"]) == (0, 642000)


def test_one_contract_file_cannot_hide_anothers_fault(run):
    files = two_contracts("land.json", "build.json", lot_number="77")
    code, output, _ = run(save("eoi.json", DEAL | PACKAGE), *files)
    assert code == 1
    assert cells(output, "Lot number")[2:] == ["318 or 77", "UNSURE"]


def test_files_of_one_name_are_told_apart_by_folder(run):
    files = two_contracts("land/contract.json", "build/contract.json")
    _, output, _ = run(save("eoi.json", DEAL | PACKAGE), *files, "--json")
    assert json.loads(output)["contract"]["build_price"]["file"] == "build/contract.json"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.pdf", None, "no such file"),
        ("empty.pdf", b"", "empty"),
        ("cut.pdf", pdf(TERMS)[:300], "damaged"),
        ("locked.pdf", pdf(TERMS, encrypt="secret"), "password"),
        ("broken.json", b"{", "not valid json"),
        ("list.json", [DEAL], "one object"),
        ("plans.dwg", b"\0\1\2", "pdf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("is_eoi", [True, False])
def test_an_unusable_file_exits_2_with_one_line(run, name, content, cause, is_eoi):
    if content is not None:
        save(name, content)
    files = (name, contract()) if is_eoi else ("eoi.json", contract(), name)
    code, output, errors = run(*files, "--json")
    (line,) = errors.splitlines()
    assert (code, output) == (2, "")
    assert line.startswith(name)
    assert cause in line.removeprefix(name).lower()


def test_a_folder_is_refused(run):
    Path("papers").mkdir()
    assert run("eoi.json", "papers") == (2, "", "papers: Is a directory.\n")


def test_a_fault_of_our_own_exits_2_and_is_not_a_verdict(run, monkeypatch):
    def fail(*arguments):
        raise KeyError("page")

    monkeypatch.setattr("config.compare.read_deal", fail)
    code, output, errors = run("eoi.json", contract())
    assert (code, output) == (2, "")
    assert errors == "eoi.json, contract.json: The comparison failed with KeyError('page').\n"


def test_a_missing_argument_exits_2(run):
    with pytest.raises(SystemExit) as stopped:
        run("eoi.json")
    assert stopped.value.code == 2


def test_control_characters_never_reach_the_terminal(run):
    assert "\x1b" not in run("eoi.json", contract(vendor_name="Tallow\x1b[2J"))[1]
    assert "\x1b" not in run("eoi.json", "\x1b[2J.pdf")[2]


def test_a_terminal_that_lacks_a_letter_still_gets_the_verdict():
    done = in_a_process("eoi.json", contract(vendor_name="Zoë Vale"), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Vale" in done.stdout


def test_a_closed_pipe_does_not_change_the_exit_code():
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("eoi.json", contract(), stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


def test_comparing_a_pdf_imports_no_web_framework_or_ocr():
    eoi = save("eoi.pdf", pdf(["Expression of Interest", *TERMS, "Price: $642,000"]))
    done = in_a_process(eoi, contract(), flags=("-X", "importtime"))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 1
    assert "pypdfium2" in imported
    assert not imported & {"django", "celery", "networkx", "onnxruntime"}


@pytest.mark.parametrize(
    ("stated", "version"),
    [({}, "V1"), ({"contract_version": "V3"}, "V3"), ({"Contract Version": "V2"}, "V2")],
)
def test_a_json_contract_names_its_version(run, stated, version):
    _, output, _ = run("eoi.json", contract(**stated), save("more.json", {}), "--json")

    assert json.loads(output)["contract_version"] == version
