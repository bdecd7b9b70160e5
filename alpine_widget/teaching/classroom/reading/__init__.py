"""From a class's files to who handed in what. Each module is a stage, in this order.

sources         opens whatever `load_class` is given
rows            splits a text or a workbook into numbered rows
cells           says what one cell holds; every later stage asks it
headings        tells the headings from the students' rows
answer_columns  finds the answers
name_columns    finds the names, emails and ids
identities      decides which rows are one student's
responses       runs the stages after `rows`, and notes what was in doubt
"""
