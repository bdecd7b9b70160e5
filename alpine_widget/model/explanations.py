# HANDOVER: import these from model.routes, and delete this file.
from .routes import typed as typed, why_not_higher as why_not_higher
