"""From a class's files to who handed in what."""
