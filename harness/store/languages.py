"""`languages.toml`: the built-in one, and a workspace's own, which adds to it or overrides single keys."""

import os
import re
from dataclasses import fields, replace
from pathlib import Path

from harness.model.errors import GolfError, unknown
from harness.model.form import DRIVER_MODIFIERS
from harness.model.language import DRIVERS, Language, Recipe, Seeding
from harness.store.toml import Table

BUILT_IN = Path(__file__).with_name("languages.toml")
PLACEHOLDERS = ["runtime", "flags", "source", "folder", "driver", "input", "seed"]

Languages = dict[str, Language]


def read_languages(root: Path) -> Languages:
    built_in = Table.read(BUILT_IN)
    languages = {name: _language(built_in.table(name)) for name in built_in.values}
    if not (root / BUILT_IN.name).exists():
        return languages
    own = Table.read(root / BUILT_IN.name)
    for name in own.values:
        table = own.table(name)
        inherited = dict(built_in.values.get(name, {}))
        if "program" in table.values:
            inherited.pop("fork_server", None)  # It imitates the built-in command.
        language = _language(replace(table, values=inherited | table.values))
        for other in languages.values():
            if other.name != name and other.extension.lower() == language.extension.lower():
                raise table.error("extension", f"{other.title} already has the extension '{other.extension}'")
        languages[name] = language
    return languages


def find_language(languages: Languages, word: str) -> Language:
    for language in languages.values():
        if word.lower() in (language.name.lower(), language.extension.lower(), language.title.lower()):
            return language
    raise GolfError(unknown("language", word, list(languages)))


def _language(table: Table) -> Language:
    table.allow_only(*(field.name for field in fields(Language) if field.name != "name"))
    name = table.keys[-1]
    extension = table.get("extension", name).removeprefix(".")
    if not re.fullmatch(r"\w+", extension):
        raise table.error("extension", f"'{extension}' cannot be an extension")
    shapes = Language.function_shapes
    return Language(
        name=name,
        title=table.get("title", name),
        extension=extension,
        runtime=table.required("runtime"),
        program=_recipe(table, "program") or Recipe(("{runtime}", "{flags}", "{source}")),
        function=_recipe(table, "function"),
        fork_server=_recipe(table, "fork_server"),
        function_shapes=tuple(
            table.choice("function_shapes", word, shapes) for word in table.strings("function_shapes", shapes)
        ),
        function_modifiers=tuple(
            table.choice("function_modifiers", word, DRIVER_MODIFIERS)
            for word in table.strings("function_modifiers")
        ),
        spreads_rows=table.get("spreads_rows", False),
        flags=tuple(_pattern(table, "flags", flag) for flag in table.strings("flags")),
        program_flags=tuple(
            _pattern(table, "program_flags", flag) for flag in table.strings("program_flags")
        ),
        version=table.strings("version", Language.version),
        locate=table.strings("locate"),
        install=table.get("install", ""),
        packages=table.pairs("packages"),
        needs=tuple(
            (version, _pattern(table, "needs", pattern)) for version, pattern in table.pairs("needs")
        ),
        echo=table.get("echo", "") if "echo" in table.values else None,
        lexer=table.get("lexer", name),
        memory_limit=table.choice(
            "memory_limit", table.get("memory_limit", Language.memory_limit), [Language.memory_limit, "data"]
        ),
        reserved_mb=max(0, table.get("reserved_mb", Language.reserved_mb)),
        syntax_error=_pattern(table, "syntax_error", table.get("syntax_error", "")),
        memory_error=_pattern(table, "memory_error", table.get("memory_error", "")),
        hints=tuple((_pattern(table, "hints", pattern), hint) for pattern, hint in table.pairs("hints")),
        chance=_pattern(table, "chance", table.get("chance", "")),
        seeding=_seeding(table.table("seeding")),
        shared_memory=_pattern(table, "shared_memory", table.get("shared_memory", "")),
        reads=table.strings("reads"),
        env=table.pairs("env"),
        beside_runtime=table.pairs("beside_runtime"),
    )


def _recipe(language: Table, key: str) -> Recipe | None:
    if key not in language.values:
        return None
    if not isinstance(language.values[key], dict) and key == "program":
        return Recipe(_command(language, key))
    table = language.table(key)
    table.allow_only(*Recipe._fields)
    driver = "" if key == "program" else _driver(table, "driver")
    steps = {step: _command(table, step) for step in ("prepare", "build") if step in table.values}
    return Recipe(_command(table, "run"), driver, reloads=table.get("reloads", False), **steps)


def _seeding(table: Table) -> Seeding:
    table.allow_only(*Seeding._fields)
    return Seeding(_driver(table, "file") if "file" in table.values else "", table.pairs("env"))


def _driver(table: Table, key: str) -> str:
    return table.choice(
        key, table.required(key), sorted(name for name in os.listdir(DRIVERS) if name[0].isalpha())
    )


def _command(table: Table, key: str) -> tuple[str, ...]:
    if not (words := table.strings(key)):
        raise table.error(key, f"'{key}' must list the words of a command")
    for placeholder in re.findall(r"\{(\w+)\}", " ".join(words)):
        if placeholder not in PLACEHOLDERS:
            raise table.error(key, unknown("placeholder", placeholder, PLACEHOLDERS))
    return words


def _pattern(table: Table, key: str, pattern: str) -> str:
    try:
        if table.path != BUILT_IN:  # The tests check ours, which would take as long as a verdict to compile.
            re.compile(pattern)
    except re.error as error:
        raise table.error(key, f"in '{key}': not a regular expression: {error}") from None
    return pattern
