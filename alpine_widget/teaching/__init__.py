"""What a course needs: the lessons, exercises, hand-ins, and the files of a class."""
