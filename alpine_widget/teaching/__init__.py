"""What a course needs: the exercises of the lessons, and the files that a class hands in."""
