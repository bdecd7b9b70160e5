"""From what was handed in to what the teacher gets. Each module is a stage, in this order.

marks        marks the answers again
submissions  flags the games
totals       adds them up, for a student or for the class
gradebook    lays out the tables, and saves them
upload       writes the totals for Canvas or Moodle
feedback     writes a page for each student
report       says what a notebook shows
results      offers all of it, as `ClassResults`
"""
