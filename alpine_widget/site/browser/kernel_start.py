"""The site's kernel runs this file before the first cell, and among the student's own names."""

if __name__ == "__main__":
    __import__("importlib").import_module("alpine_widget.site.browser.kernel").set_up()
