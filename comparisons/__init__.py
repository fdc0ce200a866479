"""The engine: reads an EOI and a contract, and compares them. Plain Python, with no database."""

from comparisons.extraction import File, read_deal
from comparisons.fields import (
    ComparisonResult,
    Correction,
    Decisions,
    Mismatch,
    Particulars,
    Reading,
    Rules,
    calculate_risk_score,
    compare,
    compare_contract_to_eoi,
    compare_with_verification,
    generate_recommendation,
)

__all__ = [
    "ComparisonResult",
    "Correction",
    "Decisions",
    "File",
    "Mismatch",
    "Particulars",
    "Reading",
    "Rules",
    "calculate_risk_score",
    "compare",
    "compare_contract_to_eoi",
    "compare_with_verification",
    "generate_recommendation",
    "read_deal",
]
