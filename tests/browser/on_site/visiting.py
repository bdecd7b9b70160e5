"""A student's visit to the site."""

from urllib.parse import quote

from ..pages import SiteNotebook, Table

PATH = "/course/alpine/"
TITLE = "Stats 101 <i>$now</i>"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
OWN_NOTEBOOK = "Week 1 & 2.ipynb"
RED = '[data-mime-type="application/vnd.jupyter.stderr"]'


class Visit:
    def __init__(self, host, context, url):
        self.host, self.context, self.url = host, context, url
        self.page = context.new_page()
        self.page.goto(url)

    def table(self, query=None, page=None):
        """That of the Play page, which is opened if there is a query."""
        page = page or self.page
        if query is not None:
            page.goto(f"{self.url}play/{query}")
        return Table(page.locator(".alpine"))

    def open(self, path=OWN_NOTEBOOK, page=None):
        page = page or self.page
        page.goto(f"{self.url}notebooks/index.html?path={quote(path)}")
        return SiteNotebook(page)

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        return SiteNotebook(self.page)


def notices(page):
    return page.locator(".alpine-notices")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
