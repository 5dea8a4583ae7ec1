"""The words that head a column of inputs or of outputs."""

import re

OUTPUT = re.compile(
    r"[\W_]*+(?:\w++ ){0,2}(?:out|outputs?|ouput|results?|expected|answers?|returns?|solutions?)\b"
    r"(?: \w++){0,2}\W*+(?:\([^()]*+\)\W*+)?|\W*+[a-zA-Z]\([a-z](?:, ?[a-z])*+\)\W*+",
    re.IGNORECASE,
)
INPUT = re.compile(
    r"[\W_]*+(?:\w++ )?(?:in|inputs?\d?|arguments?)\b(?: \w++){0,2}\W*+(?:\([^()]*+\)\W*+)?", re.I
)
ASIDE = re.compile(r"expla|comment|note|reason|remark|why|descri|steps|because|working", re.IGNORECASE)
LONGEST = 80


def names_output(cell: str) -> bool:
    return len(cell) < LONGEST and '"' not in cell and bool(OUTPUT.fullmatch(cell))


def names_input(cell: str) -> bool:
    return len(cell) < LONGEST and '"' not in cell and bool(INPUT.fullmatch(cell))
