"""The live table: one snapshot goes out to the browser, and intents come in. It knows no rule."""
