"""The standard wording of each letter, and the placeholders that a firm's own wording may use.

Placeholders are filled in one pass with plain text. They are not a template language, so neither
an admin's wording nor a document's text can reach anything else.
"""

import re
from collections.abc import Mapping

from django.core.exceptions import ValidationError

PLACEHOLDERS = {
    "findings": "the corrections to request, or what was and was not checked",
    "matter": "the property, purchaser and matter number, a line each",
    "property": "the lot and address",
    "buyers": "the purchasers' names",
    "vendor": "the vendor's name",
    "reference": "your matter number",
    "version": "the contract's version, such as V2",
    "risk": "HIGH, MEDIUM, LOW or NONE",
    "firm": "your firm's name and contact details",
}

_AMENDMENT = """\
Hello,

{matter}

We have checked the contract of sale ({version}) against the signed Expression of Interest (EOI). \
Please correct:

{findings}

Please send us the corrected contract, with no other changes, for the purchaser to sign.

Regards,
{firm}"""

_SOLICITOR = """\
Hello,

{matter}

The contract of sale ({version}) matches the signed Expression of Interest (EOI) on the items \
checked.

{findings}

This is a comparison of particulars, not advice on whether to sign. Please review the contract \
with your client.

Regards,
{firm}"""

_SIGNED = """\
Hello,

{matter}

Your client has signed the contract of sale ({version}), and it differs from their Expression of \
Interest (EOI):

{findings}

Please advise your client without delay.

Regards,
{firm}"""

_ALERT = """\
{matter}

Contract {version} differs from the EOI.

{findings}

A letter has been drafted. Nothing leaves the firm until a person approves it."""

STANDARD = {
    "amendment": ("Amendments needed: {property}", _AMENDMENT),
    "solicitor": ("Contract checked against the EOI: {property}", _SOLICITOR),
    "signed": ("Urgent: signed contract differs from the EOI: {property}", _SIGNED),
    "alert": ("{risk} risk: contract differs from the EOI: {property}", _ALERT),
}

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def fill(wording: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values[match[1]], wording.replace("\r\n", "\n"))


def validate_placeholders(wording: str) -> None:
    for name in _PLACEHOLDER.findall(wording):
        if name not in PLACEHOLDERS:
            raise ValidationError(f"There is no placeholder called {{{name}}}.")


def validate_has_findings(wording: str) -> None:
    if "{findings}" not in wording:
        raise ValidationError("Keep {findings} in the letter: it is what the check found.")
