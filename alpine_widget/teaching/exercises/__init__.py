"""How any exercise is asked and checked. Those of the lessons are in lessons/."""
