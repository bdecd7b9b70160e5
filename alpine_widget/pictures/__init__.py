"""Still pictures for notebooks and terminals, drawn from plain text and numbers."""
