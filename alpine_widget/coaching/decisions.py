# HANDOVER: delete this file. In __init__.pyi, import ReviewedMove from coaching.review.
from .review import ReviewedMove as ReviewedMove
