from pathlib import Path

import click

from harness.cli.output import note, show
from harness.report.text import visible
from harness.store.template import copy_workspace
from harness.store.workspace import bundled_workspace


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Copy the bundled workspace, to make one of your own.

    \b
    Example:
      golf init my-golf && cd my-golf && golf rank
    """
    copy_workspace(bundled_workspace().root, folder)
    show(visible(f"Made a workspace in {folder}. Go there, and run: golf rank"))
    note(f"Keep your attempts in {folder / 'scratch'}, which git ignores.")
