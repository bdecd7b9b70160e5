"""Still pictures for notebooks and terminals, drawn from card numbers and plain text."""
