"""Documents to readings: a value, quote, place and confidence for each field."""

from comparisons.extraction.deal import File, read_deal

__all__ = ["File", "read_deal"]
