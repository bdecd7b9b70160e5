# HANDOVER: import these from model.legal_routes, and delete this file.
from .legal_routes import (
    MAX_ROUTES as MAX_ROUTES,
    candidate_codes as candidate_codes,
    effect_of as effect_of,
)
