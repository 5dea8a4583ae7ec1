import click

from harness.cli import context
from harness.cli.output import show
from harness.judge.selftest import self_test
from harness.report.listings import LanguageStatus, guard_table, language_table
from harness.report.text import visible
from harness.run.guards import probe_guards
from harness.workflows.judging import Settings, open_judge


@click.command("doctor")
def command() -> None:
    """List the languages and the guards that work on this machine.

    \b
    Example:
      golf doctor
    """
    workspace = context.current_workspace()
    statuses: list[LanguageStatus] = []
    with open_judge(workspace, Settings(no_cache=True)) as judge:
        for language in workspace.languages.values():
            runtime = judge.runtime(language)
            statuses.append(
                (language, runtime, self_test(judge, language) if runtime and language.echo else None)
            )
    show(visible(f"Workspace: {workspace.root.resolve()}") + " (bundled, read-only)" * workspace.read_only)
    show(f"\n{language_table(statuses)}\n\n{guard_table(probe_guards())}")
