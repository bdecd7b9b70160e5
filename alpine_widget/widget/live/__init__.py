"""The live dealer: a draw dealt again and again, in a widget of its own or on the table."""
