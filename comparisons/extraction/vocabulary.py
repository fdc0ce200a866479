"""The words of the trade, and the ideas that they stand for.

Each line reads `ideas: spelling, spelling`. An idea of one word is also its own spelling.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_PARTIES = """
purchaser: your details, incoming owner, new owner, future owner, intended owner, intending, prospective owner, \
acquirer, buying, person buying, people buying, will go on title, go on title, pur, pch, pchr, purch, buying side, everyone who will be on the title, on the title, \
who is purchasing, buyer, applicant, client, customer, investor, offeror, transferee, prepared for, \
sold to, received from, purchasing party, who is buying, issued to, reserved for, \
reserved by, offer from, on title, homeowner, home owner, proposed owner, registrant, on the contract, \
submitted by, about you, i/we, name for the contract, name on contract, name on the contract, \
 co-purchaser, co-buyer, joint purchaser, joint applicant, joint buyer
vendor: owned by, belonging to, selling, outgoing owner, present owner, vdr, vend, selling side, seller, transferor, landowner, land owner, registered proprietor, registered owner, \
who is selling, sold by, current owner, offered to
developer:
owner: proprietor
solicitor: advising, solr, solic, conv, advises, legal firm, review the contract, conveyancer, lawyer, legal, legal practitioner, practitioner, representative, \
settlement agent, settlement agency, conveyancing, acting, acts, act for, represented, \
representation, legal adviser, legal advisor, law, attorney, sol, sols, legal rep, rep
agent: agency, consultant, introducer, salesperson, sales person, marketer, referrer, referred, \
adviser, advisor, sales representative, sales rep, sales executive, sales associate, manager, \
estate agent, selling agent, prepared by, introduced, channel partner, strategist, sales contact, \
advocate, planner, sales office, sales team, listed by, issued by, received by, taken by, staff
broker: lender, bank, financier, mortgage broker, finance broker, mortgagee, credit provider, \
lending institution, finance contact, finance provider
builder: contractor, built by, home by
outsider: witness, witnessed, guarantor, accountant, stakeholder, deposit holder, depositholder, \
surveyor, next of kin, emergency, employer, insurer, council, architect, engineer, certifier, \
trust account, account, bsb, occupant, inspector, interpreter, supervisor, body corporate, \
owners corporation, payable to, paid to, held by
director: secretary, signatory, authorised person, authorised officer, authorised representative, \
beneficiary
"""

_DETAILS = """
name: named
full: full legal, legal full
name full: legal name
given name: first name, christian name, forename, given, firstname, first and middle name, \
legal first name
family name: last name, surname, family, lastname, legal last name
middle name: middle, other name, second name, other given name
nickname: call you, preferred name, known to us as, maiden name, former name, previous name, salutation
email: e-mail, e mail, email address, e-mail address, mail
phone: best number, contact number, contact no, telephone, tel, ph, phone number, landline
phone mobile: mobile, mob, cell, mobile phone
fax: facsimile, dx
contact: member, ask for, speak to, care of, attention, attn, person, handling, handled, individual
firm: business, practice, organisation, organization
entity: legal entity, company, trust, smsf, fund, trustee, corporation, corporate, super, superannuation
address: addr, located, known as, commonly called
address site: where is it, situation, fronting, location, situated
residential: live, postal, current, home address, mailing, registered office, notice, service, \
correspondence, residence, residing, lives, living, resides
street: street frontage, road
suburb: town, locality, city
state:
postcode: post code, postal code, p/code, pcode
acn: a.c.n, abn, a.b.n
signature: signed, sign, signing, executed, execution, initials, initialled
personal: birth, dob, occupation, citizenship, residency, licence, license, passport, firb, \
gender, nationality, relationship, identification, id, tfn, marital
reference: ref, file, matter, job
share: co-owner, own it, take as, tenure, tenancy, ownership, interest, split, proportion, percentage, manner of holding, \
holding type, title holding, held as, hold as, buying as, purchasing as, \
title to be held, take title, capacity, co-ownership, vesting
nominee: nominate, nomination
"""

_TERMS = """
lot: allotment, homesite, home site, block, lot number, lot no
plan: plan of subdivision, deposited plan, strata plan, survey plan, registered plan, diagram
property: offer to buy, wish to buy, are you buying, we are buying, they are buying, apartment, unit, townhouse, what is sold, premises, asset, real property, subject property, property sold, you are buying, \
being bought, purchase of, legal description
site: job site, building site, construction site
land: vacant land
title: certificate of title, folio identifier, folio, volume, vol, fol, ct, title reference
estate: stage, release, project, development, precinct, community
elsewhere: scheme land, original lot, head lot, parcel to be subdivided, development site, master lot, head title, parent, adjoining, adjacent, neighbouring, abutting, next door, display, \
alternative, second choice, second preference, 2nd choice, 2nd preference, backup, back-up, \
fallback, existing, former, previous, formerly, servient, dominant, burdened, benefited, \
car space, car park, carpark, parking, storage, sale of their, sale of our, sale of my
price: sum payable, accepted offer, you will pay, prepared to pay, will you pay, agreed sum, lump sum, amount payable, landed on, settled at, accepted at, happy at, \
agreed figure, amount offered, sum offered, purchase price, sale price, selling price, cost, consideration, contract sum, \
purchase money, purchase moneys, purchase monies, contract value, ended up at, shook hands at, shook hands on, fixed sum, \
agreed at, agreed on, settled on, investment, for the sum of
total: overall, combined, all up, altogether, all-in, aggregate, grand total, in all, turnkey
offer: offered, offering, bid
package: h&l, h+l
amount: amt, sum, value, figure
build: building, construction, works, house, home, dwelling, building works, building work
component: portion, part
deposit: dep, depo, down payment
eoi deposit: first deposit, part deposit, deposit 1
balance deposit: second deposit, deposit 2
total deposit: full deposit, whole deposit
eoi: init, expression of interest, e.o.i, reservation, reserve, booking, holding, hold, initial, \
preliminary, goodwill, good faith, commitment, registration of interest, application, upfront
paid: received, receipted, receipt, paid now, already paid, payable now, due now, today, enclosed, \
with this offer, with this form
fee: payment, instalment, installment
balance: still to pay, to follow, still owing, remainder, remaining, rest, further, outstanding, residue, top-up, top up, bal
aside: offers over, offers above, offers from, offers around, tax, threshold, asked, listing, went for, fetched, opened at, opening, first offer, declined, rejected, knocked back, underbidder, appraisal, \
liability, insured, cover, rebate, discount, incentive, commission, duty, stamp duty, bond, levy, rates, rent, \
rental, valuation, listed, list, asking, advertised, guide, rrp, budget, income, savings, grant, \
allowance, provisional, prime cost, upgrade, extras, site costs, site works, siteworks, \
insurance, premium, penalty, damages, withholding, progress, slab, frame, lock-up, lockup, \
fixing, enclosed stage, per, yield, equity, contribution, cashback, option, \
estimate, estimated, indicative, anticipated, expected, approximate, approx, forecast, target, \
original, originally, standard, base, retail, borrowing, refund, refunded, cap, \
exceeds, exceeding, more than, less than, adjustment, inclusions, chattels, landscaping, fencing, \
pre-approval, pre-approved, preapproval, costs, charge, subtotal, sub-total, administration
excluding: ex, excl, exclusive, before gst, exc
gst: g.s.t, goods and services tax
finance: fin, financing, funding, finance clause, financial approval
finance loan: loan, mortgage, home loan, lending, borrow
approval: approved, approve
subject: conditional, subj, sub
condition: cond, conds, clause, contingency
settlement: final payment, balance due on, rest of the money, sett, settl, settlmt, stlmt, sttlmt, settle, settles, settling, completion, complete, closing
sunset: long stop, longstop, long-stop, registration deadline
date: dated
days: day
period: time, timeframe, time frame, term, timing, duration
due: deadline, latest
approval due: latest time
contract: agreement
sale: purchase, purchasing, sales
exchange: exchanged
timing: cooling off, cooling-off, inspection, pest, due diligence, expiry, expires, expire, \
lapses, lapse, valid, open, commencement, commence, start, defects, maintenance, possession, \
handover, practical completion, issue, issued, printed, sent, titles, registration, extension, \
extend, extended, default, terminate, rescind, apply for, lodge
heading: subject matter, aud, comment, see, answer, financials, details, detail, particulars, information, info, schedule, item, section, description, \
summary, parties, party, notes, comments, special conditions, general conditions, declaration, \
acknowledgement, office use, terms, type, role, method, area, size, design, facade
"""

# Words that tell nothing about a value's role.
FILLERS = frozenset(
    """
    a an the of for to in on at by and or is are be been being will shall must would as with from
    this that these those it its their his her our my your we i you they he she has have had
    no number numbers nr # s means mean agreed agree agrees proposed nominated preferred primary
    main best daytime work if any applicable please print block letters per appears appear shown
    including include includes inc incl inclusive required payable pay pays within up
    allow allowed allowing fixed final new take place occur occurs effected made set only all
    each both who what when where how which do does can reached about here there now also
    licensed senior certified deposited strata after before sold said following below above whole being type then so than
    """.split()  # noqa: SIM905
)
ORDINALS = {"first": 1, "1st": 1, "one": 1, "second": 2, "2nd": 2, "two": 2, "third": 3, "3rd": 3}
ORDINALS |= {"three": 3, "fourth": 4, "4th": 4, "four": 4}

_TOKEN = re.compile(r"[^\W_]+(?:[&+.'’-][^\W_]+)*(?:\(s\)|/s\b)?|#", re.IGNORECASE)


class Term(NamedTuple):
    """A stretch of text and what it stands for. An unknown word has no ideas and is no filler."""

    word: str
    ideas: frozenset[str]
    start: int
    end: int

    @property
    def is_unknown(self) -> bool:
        plain = self.word not in FILLERS and self.word not in ORDINALS
        return not self.ideas and plain and not self.word[0].isdigit() and len(self.word) > 1


def _bare(token: str) -> str:
    return re.sub(r"(?:\(s\)|/s|['’]s)$", "", token.lower())


def _index(table: str) -> Iterator[tuple[tuple[str, ...], frozenset[str]]]:
    for line in table.strip().splitlines():
        ideas, _, listed = line.partition(":")
        spellings = listed.split(",") + ([] if " " in ideas or ideas in _ABSTRACT else [ideas])
        for spelling in filter(str.strip, spellings):
            yield tuple(map(_bare, _TOKEN.findall(spelling))), frozenset(ideas.split())


_ABSTRACT = {"outsider", "elsewhere", "aside", "timing", "heading", "personal", "nickname"}
_IDEAS = dict(_index(_PARTIES + _DETAILS.lstrip() + _TERMS.lstrip()))
_WORDS = {word for spelling in _IDEAS for word in spelling}
_LONGEST = max(map(len, _IDEAS))

_SAFE_TO_MEND = 7
"""Shorter words are too often a letter away from somebody's name."""
_KEY_WORDS = ("purchaser", "settlement", "solicitor", "conveyancer", "deposit", "finance")
_KEY_WORDS += ("property", "address", "completion", "surname")
_LABEL_WORDS = {*_KEY_WORDS, "purchase", "total", "price", "contract", "balance", "subject"}
_LABEL_WORDS |= {
    "given",
    "family",
    "full",
    "holding",
    "initial",
    "eoi",
    "vendor",
    "buyer",
    "seller",
}

PARTIES = frozenset(line.partition(":")[0] for line in _PARTIES.strip().splitlines())


@lru_cache(maxsize=4096)
def terms_in(text: str) -> tuple[Term, ...]:
    """The text as terms, taking the longest known spelling at each point."""
    tokens = list(_TOKEN.finditer(text))
    words = [_bare(token[0]) for token in tokens]
    singular = [word[:-1] if word.endswith("s") and word[:-1] in _WORDS else word for word in words]
    terms = []
    at = 0
    while at < len(words):
        sizes = range(min(_LONGEST, len(words) - at), 0, -1) if singular[at] in _WORDS else ()
        tried = (tuple(form[at : at + size]) for size in sizes for form in (words, singular))
        spelling = next((each for each in tried if each in _IDEAS), (words[at],))
        ideas, size = _IDEAS.get(spelling) or _compound(spelling[0]), len(spelling)
        terms.append(
            Term(" ".join(spelling), ideas, tokens[at].start(), tokens[at + size - 1].end())
        )
        at += size
    return tuple(terms)


def ideas_in(text: str) -> frozenset[str]:
    return frozenset().union(*(term.ideas for term in terms_in(text)))


def _compound(word: str) -> frozenset[str]:
    """The ideas of "house-and-land", or of "buyer1"."""
    parts = [part for part in re.split(r"[-&+.]|\d+$", word) if part and part not in FILLERS]
    known = [_IDEAS.get((part,)) for part in parts]
    return frozenset().union(*filter(None, known)) if all(known) else _misprinted(word)


@lru_cache(maxsize=4096)
def _misprinted(word: str) -> frozenset[str]:
    """A key word with one letter wrong, or a label that has lost its spaces."""
    if not _SAFE_TO_MEND <= len(word) <= 30 or not word.isalnum():
        return frozenset()
    for key in _KEY_WORDS:
        if len(word) == len(key) and sum(a != b for a, b in zip(word, key, strict=True)) == 1:
            return _IDEAS[key,]
    for cut in range(len(word) - 2, 2, -1):
        head, tail = word[:cut], re.sub("^(?:of|to|for)(?=.{4})", "", word[cut:])
        if head in _LABEL_WORDS and (rest := _IDEAS.get((tail,)) or _misprinted(tail)):
            return _IDEAS.get((head, tail)) or _IDEAS[head,] | rest
    return frozenset()
