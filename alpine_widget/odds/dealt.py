# HANDOVER: point DrawnCards at "odds.questions.drawn_cards" in pickling.INNER; delete this file.
from .questions.drawn_cards import DrawnCards as DrawnCards
