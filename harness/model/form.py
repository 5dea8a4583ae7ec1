"""Forms: the ways in which a challenge lets a solution take its input."""

from dataclasses import dataclass
from itertools import product

from harness.model.case import Grid, pad
from harness.model.challenge import Challenge, Shape, Variant
from harness.model.errors import GolfError, unknown
from harness.model.language import Language

NEWLINE_TAG = "nl"
SHAPE_TAGS = tuple(shape.value for shape in Shape)


@dataclass(frozen=True)
class Form:
    shape: Shape
    newline: bool = False
    variants: tuple[Variant, ...] = ()

    @property
    def tags(self) -> tuple[str, ...]:
        newline = [NEWLINE_TAG] if self.newline else []
        return (self.shape.value, *newline, *(variant.name for variant in self.variants))

    def __str__(self) -> str:
        return ".".join(self.tags)

    def spell_output(self, grid: Grid) -> Grid:
        for variant in self.variants:
            for old, new in variant.replace:
                grid = tuple(row.replace(old, new) for row in grid)
        return grid

    def spell_input(self, grid: Grid) -> Grid:
        grid = self.spell_output(grid)
        return pad(grid) if any(variant.pad for variant in self.variants) else grid

    def input_text(self, grid: Grid) -> str:
        return "\n".join(self.spell_input(grid)) + ("\n" if self.newline else "")


def known_tags(challenge: Challenge) -> list[str]:
    return [*SHAPE_TAGS, NEWLINE_TAG, *(variant.name for variant in challenge.variants)]


def legal_forms(challenge: Challenge, language: Language, flags: tuple[str, ...]) -> list[Form]:
    """Every form open to this language and these flags: fewest tags first, then the manifest's order."""
    groups: dict[str, list[Variant | None]] = {}
    for variant in challenge.variants:
        groups.setdefault(variant.group, [None]).append(variant)
    forms = [
        Form(shape, newline, tuple(filter(None, chosen)))
        for shape in challenge.shapes
        if not _objection(shape, language, flags)
        for newline in ([True, False] if shape in (Shape.PROGRAM, Shape.TEXT) else [False])
        for chosen in product(*groups.values())
    ]
    return sorted(forms, key=lambda form: len(form.tags))


def forms_for(
    challenge: Challenge, language: Language, flags: tuple[str, ...], tags: tuple[str, ...]
) -> list[Form]:
    """The forms that `tags` leave open: all for none, exactly one for tags that name a shape."""
    for flag in flags:
        if not language.allows(flag, in_program=True):
            raise GolfError(f"{language.title} does not allow the flag {flag}")
        if flags.count(flag) > 1:
            raise GolfError(f"the flag {flag} is given twice")
    for tag in tags:
        if tag not in known_tags(challenge):
            raise GolfError(unknown("tag", tag, known_tags(challenge)))
    shapes = [Shape(tag) for tag in tags if tag in SHAPE_TAGS]
    for shape in shapes:
        if shape not in challenge.shapes:
            allowed = ", ".join(challenge.shapes)
            raise GolfError(f"{challenge.slug} does not allow the form '{shape}', only {allowed}")
        if objection := _objection(shape, language, flags):
            raise GolfError(objection)
    forms = legal_forms(challenge, language, flags)
    if not forms:
        raise GolfError(f"{challenge.slug} allows no form that {language.title} can run with these flags")
    if tags:
        forms = [form for form in forms if sorted(form.tags[0 if shapes else 1 :]) == sorted(tags)]
    if not forms:
        raise GolfError(f"the tags {'.'.join(tags)} do not go together")
    return forms


def _objection(shape: Shape, language: Language, flags: tuple[str, ...]) -> str:
    if shape is Shape.PROGRAM:
        return ""
    if language.function is None or shape not in language.function_shapes:
        return f"{language.title} cannot run the form '{shape}'"
    for flag in flags:
        if not language.allows(flag, in_program=False):
            return f"the flag {flag} is for programs, not for functions"
    return ""
