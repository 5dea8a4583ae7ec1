"""What `golf check` found."""

from click import style

from harness.model.baseline import Finding
from harness.model.result import Scorecard, Standing
from harness.report.text import plural, visible


def finding_line(finding: Finding, *, blocks: bool) -> str:
    label = style("FAIL", fg="red", bold=True) if blocks else style("news", fg="green")
    return f"{label} {visible(finding.text)}"


def summary(cards: list[Scorecard], wrong: list[Scorecard], rejected: int, problems: int) -> str:
    skipped = sum(card.standing is Standing.SKIPPED for card in cards + wrong)
    return (
        f"{sum(card.passes for card in cards)} of {plural(len(cards), 'solution')} pass, "
        f"{rejected} of {len(wrong)} wrong ones are rejected"
        + f", {skipped} skipped" * bool(skipped)
        + f": {plural(problems, 'problem')}."
    )
