"""Exercises: their kinds, those of the lessons, and a teacher's own homework."""
