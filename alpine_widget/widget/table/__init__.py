"""The table: `AlpineGame`, the clicks that come in and the views that go out."""
