"""A class without a server: the records that students pasted into a form."""
