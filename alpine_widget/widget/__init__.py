"""The table, the live dealer and the quiz. Intents come in, views go out, and none has a rule."""
