"""Who is buying, how to reach them, and how they will hold the land."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from comparisons.extraction.linking import owns
from comparisons.extraction.mentions import Detail, Mention
from comparisons.extraction.passages import Item
from comparisons.extraction.readers.people import Person, find_people
from comparisons.extraction.readers.tenancy import read_tenancy
from comparisons.extraction.roles import Role
from comparisons.extraction.statements import HINT, LABELLED, PLACED, Force, Statement
from comparisons.fields.names import fold

_CONTACTS = {Detail.EMAIL: "purchaser_email", Detail.PHONE: "purchaser_mobile"}


def read_purchasers(items: Sequence[Item], mentions: Sequence[Mention]) -> Iterator[Statement]:
    theirs = [each for each in mentions if each.role is Role.PURCHASER]
    entities = [each for each in theirs if _is_entity(each)]
    yield from (each.states("purchaser_entity") for each in entities)
    has_entity = any(each.trust > HINT for each in entities)
    if has_entity:
        yield from company_numbers(theirs, "purchaser_acn")
    people = find_people([each for each in mentions if not (has_entity and _is_contact(each))])

    for detail in (*_CONTACTS, Detail.SHARE):
        _share_out([each for each in mentions if each.detail is detail], people, mentions)
    for number, person in enumerate(people, 1):
        yield from _names(person, number)
        for mention in person.details:
            if mention.detail in _CONTACTS:
                yield _contact(mention, number)
    if not people:
        roles = (Role.PURCHASER, Role.OFFICER)
        reachable = [each for each in mentions if each.role in roles and each.detail in _CONTACTS]
        yield from (_contact(each, 1) for each in reachable)
    if not has_entity or people:
        yield from read_tenancy(items, people)


def company_numbers(mentions: Sequence[Mention], field: str) -> Iterator[Statement]:
    """An ABN is not compared: a trust's is not its trustee's."""
    for mention in mentions:
        if mention.detail is Detail.ACN and sum(map(str.isdigit, mention.text)) == 9:
            yield mention.states(field)


def _is_entity(mention: Mention) -> bool:
    name = mention.name
    if mention.detail is not Detail.NAME or name is None:
        return False
    return name.is_entity or (name.is_organisation and "entity" in mention.passage.entry.ideas)


def _is_contact(mention: Mention) -> bool:
    """Beside a company, a person is a purchaser only if the label says so."""
    entry = mention.passage.entry
    is_named = mention.detail is Detail.NAME and mention.name and mention.name.is_person
    said = "purchaser" in entry.ideas and "contact" not in entry.ideas and not entry.is_prose
    follows_entity = "\n" in mention.passage.text[: mention.span[0]] and not mention.number
    return bool(is_named and (not said or follows_entity or "entity" in entry.label.ideas))


def _names(person: Person, number: int) -> Iterator[Statement]:
    first = person.namings[0]
    for naming in person.namings:
        # The same words, split another way, are the same name.
        said = first if fold(naming.full).split() == fold(first.full).split() else naming
        for field, text, mention in (
            ("purchaser_first_name", said.given, naming.given_at),
            ("purchaser_last_name", said.family, naming.family_at),
        ):
            statement = mention.states(f"{field}_{number}")
            yield replace(statement, value=text or None, doubt=person.doubt)


def _contact(mention: Mention, number: int) -> Statement:
    statement = mention.states(f"{_CONTACTS[mention.detail]}_{number}")
    digits = "".join(filter(str.isdigit, mention.text))
    is_landline = mention.detail is Detail.PHONE and not digits.startswith(("04", "614"))
    return (
        replace(statement, force=min(statement.force, Force.IMPLIED)) if is_landline else statement
    )


def _share_out(details: list[Mention], people: list[Person], order: Sequence[Mention]) -> None:
    """Gives each email, phone number or share to the person whom it belongs to."""
    loose: list[Mention] = []
    is_odd = sum(each.role is Role.PURCHASER for each in details) != len(people)
    for detail in details:
        if detail.detail is Detail.SHARE and not _is_a_share(detail, people):
            continue
        named = [p for p in people if detail.name and p.answers_to(detail.name.text)]
        is_theirs = detail.role is Role.PURCHASER and detail.trust > HINT
        if not (named or detail.number) and is_theirs and (detail.trust < LABELLED or is_odd):
            named = _owners_by_email(detail, people, order)
        if len(named) == 1 and not _follows_list(detail, details, people):
            named[0].details.append(replace(detail, trust=max(detail.trust, PLACED)))
        elif is_theirs and detail.number and (numbered := _numbered(people, detail.number)):
            numbered.details.append(detail)
        elif people and (is_theirs or _is_unclaimed(detail, people, order)):
            loose.append(detail)
    unserved = [p for p in people if not any(each in details for each in p.details)]
    owners = [_by_position(detail, people) for detail in loose]
    # Listed after all the names, details come in the order of the names.
    in_turn = len(set(owners)) == 1 and len(loose) == len(unserved) > 1
    for index, (detail, owner) in enumerate(zip(loose, owners, strict=True)):
        (unserved[index] if in_turn else owner).details.append(detail)


def _owners_by_email(
    detail: Mention, people: list[Person], order: Sequence[Mention]
) -> list[Person]:
    """Whose name is in this email, or in the one email that this phone number is printed with."""
    alongside = (each for each in order if each.passage is detail.passage)
    emails = [each for each in alongside if each.detail is Detail.EMAIL]
    email = detail if detail.detail is Detail.EMAIL else emails[0] if len(emails) == 1 else None
    return [each for each in people if email and owns(each.namings[0].full, email.text) > 1]


def _is_a_share(detail: Mention, people: list[Person]) -> bool:
    entry = detail.passage.entry
    if entry.ideas & {"deposit", "price", "finance", "aside"}:
        return False
    beside_name = detail.name and any(each.answers_to(detail.name.text) for each in people)
    return bool(beside_name or "share" in entry.ideas or not entry.is_prose)


def _follows_list(detail: Mention, details: list[Mention], people: list[Person]) -> bool:
    """In "A and B, a@x and b@x", the nearest name is no guide."""
    alike = [each for each in details if each.passage is detail.passage]
    return len(alike) == len(people) > 1 and all(each.name is detail.name for each in alike)


def _numbered(people: list[Person], number: int) -> Person | None:
    labelled = next((each for each in people if each.anchor.number == number), None)
    return labelled or (people[number - 1] if number <= len(people) else None)


def _is_unclaimed(detail: Mention, people: list[Person], order: Sequence[Mention]) -> bool:
    """On a form with no headings, what follows the buyer's name is theirs."""
    if detail.role is not None or not detail.passage.in_eoi or detail.trust <= HINT:
        return False
    at = order.index(detail)
    return any(0 < at - order.index(person.anchor) <= 4 for person in people)


def _by_position(detail: Mention, people: list[Person]) -> Person:
    leaf, box = detail.passage.item.leaf, detail.place.box
    height = detail.place.line_height
    anchors = [
        (person, naming.given_at.passage, naming.given_at.place.box)
        for person in people
        for naming in person.namings
        if naming.given_at.passage.item.leaf is leaf
        and naming.given_at.place.box[1] < box[1] + 0.6 * height
    ]
    if not anchors:
        return people[-1] if len(people) > 1 and leaf.number else people[0]
    left_edges = {round(at[0] / 60) for _, _, at in anchors}
    if len(left_edges) > 1 and len({passage for _, passage, _ in anchors}) > 1:
        column = max((at[0] for _, _, at in anchors if at[0] < box[0] + 60), default=0.0)
        anchors = [each for each in anchors if abs(each[2][0] - column) < 60] or anchors
    lowest = max(anchors, key=lambda each: each[2][1])
    if (
        len({round(at[1]) for _, passage, at in anchors if passage is lowest[1]}) > 1
        and "\n" in lowest[1].text
    ):
        is_level = box[1] - lowest[2][1] < 0.6 * height or detail.passage is lowest[1]
        if is_level:
            return lowest[0]
    together = [person for person, passage, _ in anchors if passage is lowest[1]]
    # After "A and B", an email that holds a given name is theirs; anything else is the first's.
    called = [
        each for each in together if fold(each.namings[0].given).partition(" ")[0] in detail.text
    ]
    return called[0] if len(called) == 1 else together[0]
