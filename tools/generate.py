"""Writes the files that are generated from the source: python -m tools.generate"""

from .api_reference import markdown
from .typescript_protocol import ROOT, typescript

GENERATED = {
    "frontend/protocol.ts": typescript,
    "docs/reference/api.md": markdown,
}

if __name__ == "__main__":
    for name, generate in GENERATED.items():
        (ROOT / name).write_bytes(generate().encode())
