import click

from harness.cli import context, options
from harness.cli.output import show
from harness.judge.suite import build_suite
from harness.report.listings import case_table
from harness.report.records import cases_json


@click.command("cases")
@options.slug
@options.output_format()
def command(slug: str, output_format: str) -> None:
    """List the suite of a challenge, in the order in which it runs.

    \b
    Example:
      golf cases maze --format json
    """
    suite = build_suite(context.current_workspace().challenge(slug))
    show(cases_json(suite) if output_format == "json" else case_table(suite))
