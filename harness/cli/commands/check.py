import click

from harness.cli import context, options
from harness.cli.boards import load_challenges, load_entries
from harness.cli.output import show
from harness.judge import regression
from harness.model.baseline import Finding, Severity
from harness.model.result import Standing
from harness.report.text import plural, visible
from harness.store.baseline import read_baseline, write_baseline


@click.command("check")
@click.option("--update", is_flag=True, help="Accept today's solutions as the baseline.")
@click.option("--strict", is_flag=True, help="Fail if a solution is skipped.")
@options.jobs
@options.no_cache
@options.exact
@options.timeout
def command(
    update: bool, strict: bool, jobs: int | None, no_cache: bool, exact: bool, timeout: float | None
) -> None:
    """Fail if an accepted solution broke, grew or vanished.

    Also fails if a solution in wrong/ passes, or a stored case disagrees with its reference.

    \b
    Example:
      golf check --update
    """
    workspace = context.current_workspace()
    if update:
        workspace.require_writable()
    baseline = read_baseline(workspace.baseline_path)
    findings: list[Finding] = []
    with context.open_judge(workspace, jobs, no_cache=no_cache, exact=exact) as judge:
        challenges, errors = load_challenges(workspace, judge, (), timeout)
        for challenge in challenges:
            findings += regression.check_stored_cases(challenge, judge.suite(challenge))
        entries, unreadable = load_entries(workspace, challenges)
        wrong_entries, wrong_unreadable = load_entries(workspace, challenges, wrong=True)
        everything, faults = context.score_all(judge, entries + wrong_entries)
    errors += unreadable + wrong_unreadable + faults
    wrong_paths = {solution.path for _, solution in wrong_entries}
    cards = [card for card in everything if card.solution.path not in wrong_paths]
    wrong = [card for card in everything if card.solution.path in wrong_paths]
    # The solutions of a challenge that does not load have not vanished.
    broken = set(workspace.slugs()) - {challenge.slug for challenge in challenges}
    comparable = {
        identity: accepted for identity, accepted in baseline.items() if identity.challenge not in broken
    }
    findings += regression.compare_with_baseline(comparable, cards)
    findings += regression.check_rejections(wrong)
    findings += regression.check_skips(everything) if strict else []

    blocking = {Severity.FAULT} if update and not errors else {Severity.FAULT, Severity.REGRESSION}
    problems = sum(finding.severity in blocking for finding in findings)
    for finding in findings:
        label = (
            click.style("FAIL", fg="red", bold=True)
            if finding.severity in blocking
            else click.style("news", fg="green")
        )
        show(f"{label} {visible(finding.text)}")
    context.note_missing_languages(everything)
    skipped = sum(card.standing is Standing.SKIPPED for card in everything)
    show(
        f"{sum(card.passes for card in cards)} of {plural(len(cards), 'solution')} pass, "
        f"{sum(bool(card.failure) for card in wrong)} of {len(wrong)} wrong ones are rejected"
        + f", {skipped} skipped" * bool(skipped)
        + f": {plural(problems + len(errors), 'problem')}."
    )
    if update and not problems and not errors:
        write_baseline(workspace.baseline_path, regression.updated_baseline(baseline, cards))
        show(visible(f"Wrote {workspace.baseline_path}."))
    elif update:
        show("The baseline is unchanged.")
    context.finish(errors, failed=bool(problems))
