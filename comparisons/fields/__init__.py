"""The field catalogue, and what it means for two documents' readings to agree."""

from comparisons.fields.catalogue import (
    FIELDS,
    Field,
    Severity,
    field_for,
    from_json,
    is_field,
    parse,
    show,
    title_of,
    to_json,
)
from comparisons.fields.comparison import compare, compare_contract_to_eoi
from comparisons.fields.decisions import Correction, Decisions
from comparisons.fields.kinds import Value
from comparisons.fields.readings import Paper, Particulars, Reading, Side
from comparisons.fields.results import ComparisonResult, Mismatch, Note, ReviewReason, Row, Status
from comparisons.fields.risk import calculate_risk_score, generate_recommendation
from comparisons.fields.rules import Rules
from comparisons.fields.verification import compare_with_verification

__all__ = [
    "FIELDS",
    "ComparisonResult",
    "Correction",
    "Decisions",
    "Field",
    "Mismatch",
    "Note",
    "Paper",
    "Particulars",
    "Reading",
    "ReviewReason",
    "Row",
    "Rules",
    "Severity",
    "Side",
    "Status",
    "Value",
    "calculate_risk_score",
    "compare",
    "compare_contract_to_eoi",
    "compare_with_verification",
    "field_for",
    "from_json",
    "generate_recommendation",
    "is_field",
    "parse",
    "show",
    "title_of",
    "to_json",
]
