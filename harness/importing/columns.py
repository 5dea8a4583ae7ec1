"""Reads the inputs or the outputs of a run as values. The whole column decides how each is read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.importing.inference import common_type
from harness.importing.literals import STRING, Items, items, split_values
from harness.model.case import Grid
from harness.model.values import GRID, STR, Type, Value

MOST_ARGUMENTS = 4
"""Of one kind, in a row. More are a list."""
NAME = re.compile(rf"({STRING})|(?:^|(?<=[\s,;(]))(?:and )?[^\W\d]\w*+(?: \d)? ?(?:=|:(?=\s))\s*+")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})++")
PAIRS = re.compile(r"\s*+(?:-?\d++(?:,-?\d++)++(?:\s++|$))++")
NOTHING = re.compile(r"(?i)nothing|empty|∅|ε")
APPROXIMATELY = re.compile(r"^[≈~] ?(?=-?[\d.])|(?<=\.\d)(\d*+)(?:\.\.\.|…)$")
Table = tuple[Items, ...]


@dataclass(frozen=True)
class Column:
    values: list[Value]
    type: Type
    is_text: bool = False
    """Its values are its rows, as they stand."""
    odd: frozenset[int] = frozenset()
    """The cases whose cell is not spelled like the others, and is kept as text."""


def read_inputs(cells: Sequence[Grid], *, apart: bool, bracketed: bool) -> list[Column]:
    """A column for each argument. A case with another number of them is odd in the first."""
    if not any(cells):
        return []
    if apart:
        return _by_position([[(row,) for row in cell] for cell in cells])
    unnamed = [tuple(NAME.sub(lambda found: found[1] or "", row) for row in cell) for cell in cells]
    has_names = 2 * sum(cell != plain for cell, plain in zip(cells, unnamed, strict=True)) > len(cells)
    if has_names and _mostly([_table(cell) is not None for cell in unnamed]):
        cells = unnamed
    else:
        has_names = False
    whole = read_column(cells)
    parts = None if bracketed else _arguments(cells, whole, has_names)
    return _by_position(parts) if parts else [whole]


def read_column(cells: Sequence[Grid], *, is_result: bool = False) -> Column:
    tables = [_table(cell) for cell in _respelled(cells)]
    odd = frozenset(index for index, table in enumerate(tables) if table is None)
    if _is_text(cells, tables, odd, is_result):
        return _text(cells)
    known = [table for table in tables if table]
    tall = any(len(table) > 1 for table in known)
    wide = [row for table in known for row in table if len(row) > 1]
    of_scalars = not any(isinstance(value, tuple) for row in wide for value in row)

    def row_value(row: Items) -> Value:
        return row[0] if len(row) == 1 and (not wide or (of_scalars and isinstance(row[0], tuple))) else row

    def cell_value(table: Table) -> Value:
        if tall and not (len(table) == 1 == len(table[0]) and _is_nested(table[0][0])):
            return tuple(map(row_value, table))
        return row_value(table[0])

    filled = [cell_value(table) for table in known]
    empty: Value = () if any(isinstance(value, tuple) for value in filled) else ""
    values = [
        _loose_string(cell) if table is None else cell_value(table) if table else empty
        for cell, table in zip(cells, tables, strict=True)
    ]
    odd = frozenset(index for index in odd if not (_is_quoted(cells[index]) and isinstance(filled[0], str)))
    return Column(values, common_type(values), odd=odd)


def _arguments(cells: Sequence[Grid], whole: Column, has_names: bool) -> list[list[Grid]] | None:
    """Each cell in its parts, if those are the arguments."""
    if _mostly([len(cell) > 1 for cell in cells]) and all(
        items(row) for cell in cells for row in cell if row.strip()
    ):
        rows: list[list[Grid]] = [[(row,) for row in cell] for cell in cells]
        ragged = any(len({len(split_values(row.strip("[] "))) for row in cell}) > 1 for cell in cells)
        single = all(len(split_values(row)) == 1 for cell in cells for row in cell)
        wraps = any(row.rstrip().endswith(",") for cell in cells for row in cell)
        is_few = len({len(cell) for cell in cells}) == 1 and len(cells[0]) <= (
            MOST_ARGUMENTS if has_names or ragged else 2
        )
        return rows if is_few and (has_names or ragged or single) and not wraps else None
    texts = [" ".join(cell).strip() for cell in cells]
    if (
        all(text.startswith("(") and len(split_values(text)) == 1 and "," in text for text in texts)
        and not whole.is_text
    ):
        texts = [text[1:-1] for text in texts]
    if any(THOUSANDS.fullmatch(text) for text in texts) and whole.type.item is None:
        return None
    if whole.is_text and any(len(cell) > 1 for cell in cells):
        return None
    parts = [[piece.rstrip(";") for piece in split_values(text)] for text in texts]
    count, agreeing = Counter(map(len, parts)).most_common(1)[0]
    usual = [each for each in parts if len(each) == count]
    if count < 2 or 4 * agreeing < 3 * len(parts):
        return None
    columns = [read_column([(each[position],) for each in usual]) for position in range(count)]
    if whole.is_text:
        fits = (
            agreeing == len(parts) > 1
            and count <= MOST_ARGUMENTS
            and not all(column.is_text for column in columns)
        )
    elif (
        len({column.type.depth for column in columns}) > 1
        or len({column.type.leaf == STR.kind for column in columns}) > 1
    ):
        fits = True
    else:
        fits = agreeing == len(parts) and (has_names or count <= MOST_ARGUMENTS)
    return [[(piece,) for piece in each] for each in parts] if fits else None


def _by_position(parts: list[list[Grid]]) -> list[Column]:
    count = Counter(map(len, parts)).most_common(1)[0][0]
    odd = frozenset(index for index, each in enumerate(parts) if len(each) != count)
    usual = next(each for each in parts if len(each) == count)
    parts = [usual if index in odd else each for index, each in enumerate(parts)]
    columns = [read_column([each[position] for each in parts]) for position in range(count)]
    return [
        Column(column.values, column.type, column.is_text and count == 1, column.odd | odd)
        for column in columns
    ]


def _table(cell: Grid) -> Table | None:
    """The values of each row. A list that wraps is one row."""
    rows = [row for row in cell if row.strip()]
    if not any(row.rstrip().endswith(",") for row in rows[:-1]):
        table = []
        for row in rows:
            if not (values := items(row)):
                break
            table.append(values)
        else:
            return tuple(table)
    whole = items(" ".join(rows)) if len(rows) > 1 else None
    return (whole,) if whole else None


def _respelled(cells: Sequence[Grid]) -> list[Grid]:
    """In the spellings that `items` knows, where the column as a whole shows what is meant."""
    if any(len(cell) != 1 for cell in cells):
        return list(cells)
    texts = [APPROXIMATELY.sub(lambda found: found[1] or "", cell[0].strip()) for cell in cells]
    with_commas = [text for text in texts if "," in text]
    if with_commas and all(map(THOUSANDS.fullmatch, with_commas)):
        if len(with_commas) < len(texts) or any(",0" in text for text in texts):
            texts = [text.replace(",", "") for text in texts]
    elif all(map(PAIRS.fullmatch, texts)) and any(" " in text for text in texts):
        texts = [" ".join(f"[{group}]" for group in text.split()) for text in texts]
    if any(len(split_values(text)) > 1 or text.startswith("[") for text in texts[:100]):
        texts = ["" if NOTHING.fullmatch(text) else text for text in texts]
    return [(text,) for text in texts]


def _is_text(cells: Sequence[Grid], tables: list[Table | None], odd: frozenset[int], is_result: bool) -> bool:
    known = [(cell, table) for cell, table in zip(cells, tables, strict=True) if table]
    if not known or 3 * len(odd) > len(cells):
        return True
    if any(_is_drawn(cell, is_result) for cell, _ in known):
        return True
    if not odd:
        return False
    is_marked = _mostly([bool(re.search(r"""["'“]|[\[({].*\w""", cell[0])) for cell, _ in known])
    if is_marked or all(isinstance(table[0][0], bool) for _, table in known):
        return False
    # Among numbers, `1/2` or `2A` shows that all are text, but a word or a sentence is an exception.
    odd_texts = [" ".join(cells[index]).strip() for index in odd]
    is_exception = [
        is_result
        and not re.search(r"\d", text)
        or text.count(" ") > 1
        and bool(re.search(r"[a-z]{2} ", text))
        or " or " in text
        or "..." in text
        for text in odd_texts
    ]
    return not all(is_exception) or any(len(cells[index]) > 1 for index in odd)


def _is_drawn(cell: Grid, is_result: bool) -> bool:
    """Digits that make a picture: a block of them, or a result in which the spaces matter."""
    if len(cell) < 2 or any(re.search(r"""[\[({,"']""", row) for row in cell):
        return False
    if all(row.isdecimal() for row in cell):
        return (
            len(set(map(len, cell))) == 1
            and len(cell[0]) > 1
            and (len(cell) > 2 or len(set("".join(cell))) <= 2)
        )
    return (
        is_result and any(row.startswith(" ") for row in cell) and len({len(row.split()) for row in cell}) > 1
    )


def _text(cells: Sequence[Grid]) -> Column:
    if all(_is_quoted(cell) for cell in cells):
        return Column([_loose_string(cell) for cell in cells], STR)
    if any(len(cell) > 1 for cell in cells):
        return Column([cell or ("",) for cell in cells], GRID, is_text=True)
    return Column(["".join(cell) for cell in cells], STR, is_text=True)


def _is_quoted(cell: Grid) -> bool:
    text = "\n".join(cell).strip()
    return len(text) > 1 and text[0] == text[-1] == '"' and not re.search(r'", ?"|" (or )?"', text)


def _loose_string(cell: Grid) -> str:
    text = "\n".join(cell)
    return text.strip()[1:-1] if _is_quoted(cell) else text


def _is_nested(value: Value) -> bool:
    return isinstance(value, tuple) and (not value or isinstance(value[0], tuple))


def _mostly(truths: list[bool]) -> bool:
    return 3 * sum(truths) >= 2 * len(truths)
