"""Invented deals for a first look. They are real PDFs, and are checked like any others."""

from dataclasses import asdict, dataclass, replace

from django.core.files.base import ContentFile

from audits.deals.models import Deal
from audits.deals.originals import Upload
from audits.typesetting import typeset
from audits.workflow.submissions import open_deal


@dataclass(frozen=True)
class Buyer:
    given: str
    family: str
    email: str
    mobile: str


@dataclass(frozen=True)
class Terms:
    lot: str
    address: str
    price: str
    buyers: tuple[Buyer, ...]
    finance: bool = True
    cover_price: str = ""
    """Where the contract's cover disagrees with its particulars."""
    holding_deposit: str = "$2,000"
    settlement: str = "30 June 2028"
    return_by: str = "17 March 2028"
    estate: str = "Currawong Rise"
    vendor: str = "Currawong Rise Developments Pty Ltd"
    solicitor_firm: str = "Halloran Legal"
    solicitor_email: str = "conveyancing@halloran.example"

    def eoi(self) -> Upload:
        return self._pdf("eoi", f"EOI {self.buyers[0].family}.pdf")

    def contract(self) -> Upload:
        return self._pdf("contract", f"Contract {self.buyers[0].family}.pdf")

    def _pdf(self, paper: str, name: str) -> Upload:
        return ContentFile(typeset(f"pdf/demo-{paper}.typ", asdict(self)), name)


# The phone numbers are among those set aside for fiction.
_MAI = Buyer("Thi Mai", "Nguyễn", "mai.nguyen@post.example", "0491 570 006")
_OWEN = Buyer("Owen James", "Pritchard", "owen@pritchard.example", "0491 570 156")
_ADAEZE = Buyer("Adaeze", "Okafor", "adaeze.okafor@post.example", "0491 570 157")
_TOMAS = Buyer("Tomas Peter", "Lindqvist", "tomas@lindqvist.example", "0491 570 158")

CLEAN = Terms("208", "Banksia Circuit, Clyde North VIC 3978", "$389,000", (_TOMAS,))
WANTED = Terms("147", "Ironbark Way, Clyde North VIC 3978", "$412,500", (_MAI, _OWEN))
WRONG = replace(
    WANTED, lot="174", price="$421,500", buyers=(_MAI, replace(_OWEN, mobile="0491 570 159"))
)
AGREED = Terms("63", "Sheoak Lane, Clyde North VIC 3978", "$356,000", (_ADAEZE,), finance=False)
UNSURE = replace(AGREED, cover_price="$365,000")


def load_demo() -> None:
    """A valid contract, a wrong one and an unsure one, unless there are deals already."""
    if Deal.objects.exists():
        return
    for number, (eoi, contract) in enumerate(
        [(CLEAN, CLEAN), (WANTED, WRONG), (AGREED, UNSURE)], 1
    ):
        open_deal(
            eoi=[eoi.eoi()],
            contract=[contract.contract()],
            reference=f"DEMO-{number}",
            vendor_email="contracts@currawongrise.example",
            by=None,
        )
