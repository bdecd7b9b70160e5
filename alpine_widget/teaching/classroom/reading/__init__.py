"""From a class's files to who handed in what. Each module is a stage, in this order.

sources         opens whatever `load_class` is given, and any folder or zip file in it
files           reads one file
listings        reads a list, a dict or a pandas table
student_files   reads a file that one student sent, and its name
rows            splits a text or a workbook into numbered rows
cells           says what one cell holds; every later stage asks it
headings        tells the headings from the students' rows
answer_columns  finds the answers
name_columns    finds the names, emails and ids
times           finds when each row was sent
identities      decides which rows are one student's, if there is no roster
roster_files    reads a class list
roster          matches rows to it
responses       runs the stages after `rows` for each file, and notes what was in doubt
deadlines       puts each student's rows in order, and finds the late ones
"""
