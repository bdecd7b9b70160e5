"""The widget's protocol as TypeScript, by way of JSON Schema."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from alpine_widget.model.rules import UNSTATED_GOAL
from alpine_widget.widget.quiz.protocol import QuizIntent, QuizView
from alpine_widget.widget.table import protocol

ROOT = Path(__file__).resolve().parent.parent
BANNER = "// Generated from alpine_widget/widget/*/protocol.py by `python -m tools.generate`."


@with_config(ConfigDict(use_attribute_docstrings=True))
class Protocol(TypedDict):
    """Everything that either side sends."""

    snapshot: protocol.Snapshot
    odds: protocol.OddsPanel
    reply: protocol.Reply
    options: protocol.Options
    envelope: protocol.Envelope
    intent: protocol.Intent
    quiz: QuizView
    quizIntent: QuizIntent


class _SchemaForTypeScript(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return super().encode_default(int(dft) if dft is UNSTATED_GOAL else dft)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # A title would give each field a type of its own name.

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        written = super().tuple_schema(schema)
        written["items"] = written.pop("prefixItems")  # The older spelling, which json2ts reads.
        return written

    def dataclass_schema(self, schema: Any) -> dict[str, Any]:
        written = super().dataclass_schema(schema)  # Every field is sent, default or not.
        return written | {
            "description": "The house rules.",
            "required": list(written["properties"]),
        }

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value


def typescript() -> str:
    adapter = TypeAdapter(Protocol)
    schema = adapter.json_schema(mode="serialization", schema_generator=_SchemaForTypeScript)
    options = ["--no-additionalProperties", "--bannerComment", BANNER, "--style.printWidth=100"]
    json2ts = shutil.which("json2ts", path=ROOT / "node_modules/.bin")
    if json2ts is None:
        raise SystemExit("json2ts is missing: install Node.js and run `npm ci`.")
    return subprocess.check_output([json2ts, *options], input=json.dumps(schema), encoding="utf-8")
