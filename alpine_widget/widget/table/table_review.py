# HANDOVER: delete this file. In coach_worker.py, import TableReview from coach_words.
from .coach_words import TableReview as TableReview
