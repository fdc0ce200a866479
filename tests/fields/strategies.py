"""Random deals, and other ways to print them."""

from datetime import date
from decimal import Decimal

from hypothesis import strategies as st

from comparisons.fields import FIELDS, field_for, kinds
from tests.fields.deals import DETAILS

# Few enough, and alike enough, that purchasers often resemble each other.
GIVEN = ["Ada", "Ada Marie", "Dan", "Dana", "Jean-Paul", "Zoë", "Wen", "Marie"]
FAMILY = ["Quill", "Quille", "O'Dwyer", "van der Berg", "Berg", "Nash-Peña", "Wen"]
STREETS = {"Street": "St", "Road": "Rd", "Court": "Ct", "Crescent": "Cres"}
STATES = {"VIC": "Victoria", "NSW": "New South Wales", "WA": "Western Australia"}


def _text(template, *parts):
    choices = (st.sampled_from(part) if isinstance(part, list) else part for part in parts)
    return st.builds(template.format, *choices)


_WORD = ["Ibis", "Tallow", "Harkaway", "Finch", "Currawong"]
_BY_KIND = {
    kinds.LOT: _text("{}{}", st.integers(1, 9999), ["", "A", "B"]),
    kinds.CODE: _text("{}", st.integers(600_000_000, 699_999_999)),
    kinds.TITLE: _text("{}/{}", st.integers(1, 99999), st.integers(1, 999)),
    kinds.ADDRESS: _text(
        "{} {} {}, {}by {} {}",
        st.integers(1, 300),
        _WORD,
        list(STREETS),
        _WORD,
        list(STATES),
        st.integers(2000, 7999),
    ),
    kinds.MONEY: st.integers(100, 300_000_000).map(lambda cents: Decimal(cents) / 100),
    kinds.DATE: st.dates(date(2026, 1, 1), date(2035, 12, 31)),
    kinds.DAYS: st.integers(1, 365),
    kinds.NAME: _text("{} {}", ["Wren", "Noor", "Idris"], _WORD),
    kinds.FIRM: _text("{} & {} Legal", _WORD, _WORD),
    kinds.ENTITY: _text("{} {} Pty Ltd", _WORD, ["Land", "Holdings"]),
    kinds.EMAIL: _text("{}@{}.example", ["ada", "dan", "d.an", "office"], ["post", "web"]),
    kinds.PHONE: _text("0491570{}", st.integers(100, 999)),
} | dict.fromkeys(kinds.CHOICES, st.booleans())
_OPTIONAL = [
    field.name
    for field in FIELDS
    if not (field.required or field.per_purchaser or field.name.endswith("_price"))
    and field.kind is not kinds.SHARES
]


def values_of(name):
    if name.startswith(("purchaser_first_name", "purchaser_last_name")):
        return st.sampled_from(GIVEN if "first" in name else FAMILY)
    return _BY_KIND[field_for(name).kind]


def shares_of(count):
    cuts = st.lists(st.integers(1, 99), min_size=count - 1, max_size=count - 1, unique=True)
    edges = cuts.map(lambda chosen: [0, *sorted(chosen), 100])
    return edges.map(lambda at: "/".join(str(at[n + 1] - at[n]) for n in range(count)))


def purchaser_count(deal):
    return sum(name.startswith("purchaser_last_name") for name in deal)


@st.composite
def deals(draw):
    names = ["lot_number", "property_address", "total_price", "finance_terms"]
    names += [name for name in _OPTIONAL if draw(st.booleans())]
    deal = {name: draw(values_of(name)) for name in names}
    if draw(st.booleans()):
        deal |= {name: draw(values_of(name)) for name in ("land_price", "build_price")}
        deal["total_price"] = deal["land_price"] + deal["build_price"]
    name = st.tuples(st.sampled_from(GIVEN), st.sampled_from(FAMILY))
    people = draw(st.lists(name, min_size=1, max_size=4, unique=True))
    for number, (first, last) in enumerate(people, 1):
        deal |= {f"purchaser_first_name_{number}": first, f"purchaser_last_name_{number}": last}
        for contact in (f"purchaser_email_{number}", f"purchaser_mobile_{number}"):
            deal[contact] = draw(values_of(contact))
    if len(people) > 1:
        deal["tenancy_split"] = draw(st.just("joint") | shares_of(len(people)))
    return deal


@st.composite
def reordered(draw, deal):
    order = draw(st.permutations(range(1, purchaser_count(deal) + 1)))
    moved = {
        f"purchaser_{detail}_{new}": deal[f"purchaser_{detail}_{old}"]
        for new, old in enumerate(order, 1)
        for detail in DETAILS
    }
    if "/" in deal.get("tenancy_split", ""):
        shares = deal["tenancy_split"].split("/")
        moved["tenancy_split"] = "/".join(shares[old - 1] for old in order)
    return deal | moved


@st.composite
def reformatted(draw, deal):
    return {name: draw(st.sampled_from(_spellings(name, value))) for name, value in deal.items()}


def _spellings(name, value):
    match field_for(name).kind:
        case kinds.MONEY:
            others = [float(value), f"${value:,.2f}", f"AUD {value:.2f}"]
        case kinds.DATE:
            others = [value.isoformat(), f"{value:%d/%m/%Y}", f"{value.day} {value:%b %Y}"]
        case kinds.DAYS:
            others = [f"{value} days"]
        case kinds.FINANCE | kinds.GST | kinds.NOMINEE:
            others = ["Yes" if value else "no", str(value)]
        case kinds.LOT:
            others = [f"Lot {value}", f"LOT #{value.lower()}"]
        case kinds.CODE:
            others = [f"{value[:3]} {value[3:6]} {value[6:]}"]
        case kinds.TITLE:
            others = ["Volume {} Folio {}".format(*value.split("/"))]
        case kinds.ADDRESS:
            words = [(STREETS | STATES).get(word, word) for word in value.replace(",", "").split()]
            others = [value.upper(), " ".join(words), " ".join([*words[:-2], *words[:-3:-1]])]
        case kinds.PHONE:
            others = [f"+61 {value[1:]}", f"{value[:4]}-{value[4:7]}-{value[7:]}"]
        case kinds.SHARES:
            others = ["Joint Tenants" if value == "joint" else value.replace("/", "% / ") + "%"]
        case kinds.EMAIL:
            others = []
        case _:
            marks = value.replace("'", "’").replace("-", "–").replace("&", "and")
            others = [value.upper(), marks.replace("Ltd", "Limited"), value.replace(" ", "  ")]
    return [value, f" {value} ", *others]
