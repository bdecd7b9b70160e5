"""The code in the manual, for tests that follow it."""

import re

from .tools import ROOT


def code_blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
