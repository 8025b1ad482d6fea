"""A field is declared once: these tests add some to a copy of the model and the schema alone."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from argmine.document.fields import fields_of
from argmine.document.model import Document
from argmine.resources import schema
from argmine.storage.conform import resolved

ROOT = Path(__file__).parents[2]
THEME = """
@dataclass(frozen=True)
class Theme(Record):
    title: Prose = ""
    covers: tuple[Id, ...] = ()

"""
DECLARATIONS = {
    "Statement": [
        'informant: str = field(default="", kw_only=True)',
        "echoes: tuple[Id, ...] = field(default=(), kw_only=True)",
        'gloss: Remark = field(default="", kw_only=True)',
    ],
    "Connector": ["doubts: Mapping[str, str] = field(default_factory=dict, kw_only=True)"],
    "Reading": ["prefer: Mapping[str, str] = field(default_factory=dict, kw_only=True)"],
    "Document": [
        'heading: Prose = ""',
        "themes: Mapping[str, Theme] = field(default_factory=dict)",
    ],
}
TEXT, IDS = {"type": "string", "description": "New."}, {"$ref": "#/$defs/ids"}


def by_name(values):
    names = {"$ref": "#/$defs/id"}
    return {"type": "object", "propertyNames": names, "additionalProperties": values}


def add_fields(model, rules):
    model = model.replace("\nLink = ", f"{THEME}\nLink = ")
    for kind, lines in DECLARATIONS.items():
        end_of_note = model.index("\n", model.index("    note:", model.index(f"class {kind}(")))
        new = "".join(f"\n    {line}" for line in lines)
        model = model[:end_of_note] + new + model[end_of_note:]
    theme = {"type": "object", "properties": {"title": TEXT, "covers": IDS}}
    rules["properties"] |= {"heading": TEXT, "themes": by_name(theme)}
    rules["$defs"]["statement"]["properties"] |= {"informant": TEXT, "echoes": IDS, "gloss": TEXT}
    rules["$defs"]["connector"]["properties"]["doubts"] = by_name(TEXT)
    rules["$defs"]["reading"]["properties"]["prefer"] = by_name(TEXT)
    return model, rules


def test_new_fields_need_the_model_and_the_schema_alone(tmp_path):
    for folder in ("mining", "schemas"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    model, rules = tmp_path / "mining/argmine/document/model.py", "schemas/annotation.schema.json"
    source, new_rules = add_fields(
        model.read_text("utf-8"), json.loads((ROOT / rules).read_bytes())
    )
    model.write_text(source, "utf-8")
    (tmp_path / rules).write_text(json.dumps(new_rules))
    cases = Path(__file__).with_name("with_new_fields.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", cases],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "mining")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def records_with_rules(kind, rules):
    yield kind, rules
    for name, field in fields_of(kind).items():
        inner = resolved(rules["properties"][name])
        if field.is_section:
            field, inner = field.item, resolved(inner.get("items") or inner["additionalProperties"])
        if len(field.records) == 1:
            yield from records_with_rules(field.record, inner)


@pytest.mark.parametrize(
    ("kind", "rules"), dict(records_with_rules(Document, schema("annotation"))).items()
)
def test_the_model_and_the_schema_have_the_same_fields(kind, rules):
    assert list(fields_of(kind)) == list(rules["properties"])
