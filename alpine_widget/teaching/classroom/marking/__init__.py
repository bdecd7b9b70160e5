"""From what was handed in to marks, totals and the gradebook."""
