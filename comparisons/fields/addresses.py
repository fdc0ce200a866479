"""When two addresses are the same place."""

import re
from dataclasses import dataclass

from comparisons.fields.names import fold

STATES = {
    "ACT": "Australian Capital Territory",
    "NSW": "New South Wales",
    "NT": "Northern Territory",
    "QLD": "Queensland",
    "SA": "South Australia",
    "TAS": "Tasmania",
    "VIC": "Victoria",
    "WA": "Western Australia",
}
# Each kind of street, then its abbreviations.
STREET_TYPES = [
    spellings.split("/")
    for spellings in """
    alley/ally approach/app arcade/arc avenue/ave/av bend boulevard/boulevarde/blvd/bvd/blv brace
    chase/ch circle/cir circuit/cct/crct/circ close/cl common concourse/con corner/cnr court/ct/crt
    cove crescent/cres/cr/crs crest crossing drive/dr/drv/dve entrance/ent esplanade/esp
    fairway freeway/fwy gardens/gdns gate glade/gld glen grange green/grn grove/gr/gve/grv
    highway/hwy lane/ln link loop mews outlook parade/pde parkway/pkwy/pwy pass passage path
    place/pl plaza promenade/prom quay ramble reach retreat/rtt ridge/rdge rise road/rd row run
    square/sq strand street/st/str terrace/tce/terr track trail/trl turn view/vw vista walk/wk
    way/wy
    """.split()  # noqa: SIM905
]
_OTHER_WORDS = [
    ["street", "saint"],  # both are written "St"
    ["mount", "mt"],
    ["north", "nth"],
    ["south", "sth"],
    ["heights", "hts"],
    ["point", "pt"],
]
_IN_FULL = {short: full for full, *shorts in STREET_TYPES + _OTHER_WORDS for short in shorts}
_STATE_CODES = {fold(name): code for code, full in STATES.items() for name in (code, full)}
_STATE = "|".join(_STATE_CODES)
_TAIL = re.compile(
    rf"(?: (?P<early>\d{{4}}))?(?: (?P<state>{_STATE}))?(?: (?P<late>\d{{4}}))?(?: australia)?$"
)
_UNIT = re.compile(r"^(?:unit|u|apartment|apt|townhouse|villa|flat) ?(\w*\d\w*)[ /]+(?=\d)")


@dataclass(frozen=True)
class Address:
    place: str
    """Number, street and suburb."""
    state: str | None
    postcode: str | None
    lot: str | None = None

    @classmethod
    def of(cls, text: str) -> "Address":
        words = re.sub(r"[^\w/-]+", " ", re.sub(r"[.']", "", fold(text))).strip()
        lot = re.match(r"lot (\w+) ", words)
        words = re.sub(r" ?([/-]) ?", r"\1", re.sub(r"^(?:lot \w+ )?(?:no (?=\d))?", "", words))
        words = re.sub(r"(?<!\d)-|-(?!\d)", " ", _UNIT.sub(r"\1/", words))
        tail = _TAIL.search(words)
        assert tail, "every part of the tail is optional"
        return cls(
            " ".join(_IN_FULL.get(word, word) for word in words[: tail.start()].split()),
            _STATE_CODES.get(tail["state"]),
            tail["late"] or tail["early"],
            lot[1] if lot else None,
        )

    @property
    def is_numbered(self) -> bool:
        return self.place[:1].isdigit()


def same_place(first: str, second: str) -> bool:
    """A lot, state or postcode that one side leaves out is not a difference."""
    a, b = Address.of(first), Address.of(second)
    parts = ((a.lot, b.lot), (a.state, b.state), (a.postcode, b.postcode))
    return a.place == b.place and all(x == y or None in (x, y) for x, y in parts)
