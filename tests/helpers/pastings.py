"""What copying and pasting does to a line of text."""

import textwrap

PASTINGS = {
    "wrapped at spaces": lambda text: "\r\n".join(textwrap.wrap(text, 30)),
    "wrapped inside words": lambda text: "\n".join(text[i : i + 7] for i in range(0, len(text), 7)),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width characters": lambda text: "\ufeff" + text.replace("/", "/\u200b"),
    "as Python shows it": repr,
    "spreadsheet quotes": lambda text: f'"""{text}"""\t\n',
    "curly quotes": lambda text: f"“{text}”",
    "chat code": lambda text: f"```\n{text}\n```",
    "a full stop": lambda text: f"{text}.",
    "upper case": str.upper,
    "title case": str.title,
}
