"""What the table shows. Nothing here changes a game, and no hidden card leaves from here."""
