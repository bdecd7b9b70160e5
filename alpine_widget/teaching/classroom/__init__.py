"""A class without a server: the hand-ins and records that students pasted into a form."""
