# HANDOVER: point these three at "stats.numbers" in pickling.INNER, and delete this file.
from .numbers import _ExactSummary, _FloatSummary, _WholeSummary  # noqa: F401
