"""What runs in the site's Python, in the browser. The rest of the folder builds the site."""
