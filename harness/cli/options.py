"""Arguments and options that several commands share, with their shell completion."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from harness.cli.context import current_workspace
from harness.model.errors import GolfError
from harness.store.listing import entries

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(0, 1_000_000, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        return self.fail("nan is not a number of seconds.", param, ctx) if math.isnan(seconds) else seconds

    def _describe_range(self) -> str:
        return "above 0"


def complete_slug(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    try:
        return [slug for slug in current_workspace(context).slugs() if slug.startswith(start)]
    except (GolfError, OSError):
        return []


def complete_file(context: click.Context, _: click.Parameter, start: str) -> list[CompletionItem]:
    """The challenge's solutions that match by path or by name, or else any file."""
    try:
        paths = entries(current_workspace(context).solutions_folder(context.params.get("slug") or ""))
    except (GolfError, OSError):
        paths = []
    solutions = [path for path in paths if path.is_file() and path.suffix != ".md"]
    matches = [str(path) for path in solutions if str(path).startswith(start) or path.name.startswith(start)]
    if not matches:
        return [CompletionItem(start, type="file")]
    folder = Path(start[: start.rfind("/") + 1])
    nearby = [
        f"{path}/" if path.is_dir() else str(path) for path in entries(folder) if str(path).startswith(start)
    ]
    return [CompletionItem(match) for match in dict.fromkeys(matches + nearby)]


def _split(separators: str) -> Callable[[click.Context, click.Parameter, str | None], tuple[str, ...] | None]:
    return lambda _context, _parameter, text: (
        None if text is None else tuple(re.findall(f"[^{separators}]+", text))
    )


def output_format(*others: str) -> Decorator:
    choices = click.Choice(["table", *others, "json"])
    return click.option(
        "--format", "output_format", type=choices, default="table", help="How to print the results."
    )


slug = click.argument("slug", shell_complete=complete_slug)
FILE = click.Path(path_type=Path, readable=False)
file = click.argument("file", type=FILE, shell_complete=complete_file)
tags = click.option(
    "--as",
    "tags",
    metavar="TAGS",
    callback=_split(r".,\s"),
    help="The form, such as text.nl, in place of the name's tags.",
)
flags = click.option(
    "--flags",
    metavar="FLAGS",
    callback=_split(r"\s"),
    help="Interpreter flags, such as --flags='-0p', in place of the name's.",
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="N", help="Cores to use. Default: all."
)
no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write cached results.")
exact = click.option("--exact", is_flag=True, help="Run every case of a program in a real process.")
timeout = click.option(
    "--timeout", type=Seconds(), help="The time limit for a case, in place of the challenge's."
)
