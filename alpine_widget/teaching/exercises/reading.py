# HANDOVER: in INNER, AnswerForm is in "teaching.exercises.answers". Then delete this file.
from .answers import AnswerForm as AnswerForm
