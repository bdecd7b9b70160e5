# HANDOVER: point Pool at "odds.counting.pool" in pickling.INNER, and delete this file.
from ..counting.pool import Pool as Pool
