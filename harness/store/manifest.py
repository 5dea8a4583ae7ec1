"""`challenge.toml`."""

import json
import re
from pathlib import Path

from harness.model.challenge import Challenge, Comparison, Derivation, Limits, Shape, Variant
from harness.model.form import NEWLINE_TAG, SHAPE_TAGS
from harness.store.toml import Table

MANIFEST = "challenge.toml"
LARGEST_LIMIT = 1_000_000


def read_manifest(folder: Path) -> Challenge:
    """The challenge in `folder`, as yet without its cases and reference."""
    table = Table.read(folder / MANIFEST)
    table.allow_only("title", "source", "forms", "compare", "string_answer", "derive", "limits", "variants")
    shapes = [Shape(table.choice("forms", word, Shape)) for word in table.strings("forms", Shape)]
    if not shapes:
        raise table.error("forms", "'forms' must allow at least one form")
    variants = table.table("variants")
    return Challenge(
        slug=folder.name,
        folder=folder,
        title=table.get("title", "") or folder.name,
        source=table.get("source", ""),
        shapes=tuple(dict.fromkeys(shapes)),
        variants=tuple(_variant(variants, name) for name in variants.values),
        comparison=Comparison(table.choice("compare", table.get("compare", "exact"), Comparison)),
        string_answer=table.get("string_answer", False),
        derivations=tuple(
            Derivation(table.choice("derive", word, Derivation)) for word in table.strings("derive")
        ),
        limits=_limits(table.table("limits")),
    )


def new_manifest(slug: str) -> str:
    return (
        f"title = {json.dumps(slug, ensure_ascii=False)}\n"
        'source = ""\n'
        f"forms = {json.dumps(SHAPE_TAGS)}\n"
        'compare = "exact"  # or "trim-ends", to ignore trailing spaces and blank lines\n'
    )


def _variant(variants: Table, name: str) -> Variant:
    if name in (*SHAPE_TAGS, NEWLINE_TAG) or not re.fullmatch(r"\w[\w-]*", name):
        raise variants.error(
            name, f"'{name}' cannot name a variant: it must be one word, and not a form's tag"
        )
    table = variants.table(name)
    table.allow_only("group", "replace", "pad")
    replacements = table.pairs("replace")
    if any(not old or "\n" in old + new for old, new in replacements):
        raise table.error("replace", "'replace' cannot replace nothing, or add or remove line breaks")
    return Variant(name, table.get("group", name), replacements, table.get("pad", False))


def _limits(table: Table) -> Limits:
    defaults = vars(Limits())
    table.allow_only(*defaults)
    values = {key: table.get(key, default) for key, default in defaults.items()}
    for key, value in values.items():
        if not 0 < value <= LARGEST_LIMIT:
            raise table.error(key, f"'{key}' must be above 0 and at most {LARGEST_LIMIT}")
    return Limits(**values)
