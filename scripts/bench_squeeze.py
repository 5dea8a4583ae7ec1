"""Measures `golf squeeze` on loosened leaders and on the readable references. See docs/performance.md."""

import ast
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import python_minifier
from tabulate import tabulate

from harness.judge.judge import Judge
from harness.model.challenge import Challenge
from harness.model.result import Scorecard
from harness.squeeze.passes.dialects import dialect_of as lexer_for
from harness.squeeze.passes.edits import Edit, apply, harmless
from harness.squeeze.passes.source import Source as Code
from harness.squeeze.passes.tokens import Kind
from harness.squeeze.screen import Screen
from harness.store.template import copy_workspace
from harness.store.workspace import Workspace
from harness.workflows.boards import load_challenges, load_entries, make_board
from harness.workflows.judging import open_judge

SECONDS = 30


def long_names(code: Code) -> Iterator[Edit]:
    for name, tokens in code.words.items():
        all_quoted = all(token.quoted for token in tokens)
        if len(name) == 1:
            yield tuple(
                (token.start, token.end, f"{name}_value")
                for token in tokens
                if not token.quoted or all_quoted
            )


def spare_brackets(code: Code) -> Iterator[Edit]:
    """Around every other number."""
    for token in [token for token in code.tokens if token.kind is Kind.NUMBER][::2]:
        yield ((token.start, token.end, f"({token.text})"),)


def spaces(code: Code) -> Iterator[Edit]:
    for token in code.tokens:
        if token.kind is Kind.SYMBOL and token.text not in "$@.([\\":
            yield ((token.end, token.end, " "),)


def loosen(judge: Judge, challenge: Challenge, card: Scorecard) -> bytes:
    """Apply each loosening that the solution survives."""
    assert card.form
    text = card.solution.code.decode("latin-1")
    families: list[Callable[[Code], Iterator[Edit]]] = [long_names, spare_brackets, spaces]
    with Screen(judge, challenge, card.solution, card.form, lambda: None) as screen:
        screen.deal()
        for case in challenge.suite[::-25]:
            screen.learn(case)
        for family in families:
            text = apply(
                text,
                harmless(text, list(family(Code(text, lexer_for(card.solution.language)))), screen.passes),
            )
    return text.encode("latin-1")


def solver_alone(challenge: Challenge) -> bytes:
    """A reference's `solve` and all that it uses, as a solution."""
    source = (challenge.folder / "reference.py").read_text()
    kept, wanted = set(), {"solve"}
    statements = ast.parse(source).body
    while new := [each for each in statements if each not in kept and _defines(each) & wanted]:
        kept.update(new)
        wanted |= {node.id for each in new for node in ast.walk(each) if isinstance(node, ast.Name)}
    entry = 'lambda text: "\\n".join(solve(text.split("\\n")))'
    return "\n".join([*(ast.unparse(each) for each in statements if each in kept), entry]).encode()


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.name for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return set(map(ast.unparse, statement.targets))
    return {getattr(statement, "name", "")}


def squeezed(root: Path, slug: str, name: str, code: bytes) -> tuple[int, str]:
    """The size that `golf squeeze` reaches, and how long it took, its last verification included."""
    (root / name).write_bytes(code)
    command = [sys.executable, "-m", "harness", "--root", str(root), "squeeze", slug, str(root / name)]
    done = subprocess.run([*command, "--seconds", str(SECONDS)], capture_output=True)
    took = re.search(r"in ([\d.]+) s,", done.stderr.decode())
    if done.returncode or not took:
        sys.exit(done.stderr.decode())
    print(slug, name, len(done.stdout or code), file=sys.stderr)
    return len(done.stdout or code), took[1]


def main() -> None:
    leaders, references = [], []
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        copy_workspace(Path(), workspace.root)
        with open_judge(workspace) as judge:
            challenges, _ = load_challenges(workspace, tuple(sys.argv[1:]), None)
            cards, _ = judge.score_all(load_entries(workspace, challenges)[0])
            for challenge in challenges:
                for card in make_board(challenge, cards).leaders:
                    solution, loose = card.solution, loosen(judge, challenge, card)
                    result = squeezed(workspace.root, challenge.slug, solution.path.name, loose)
                    leaders.append(
                        [challenge.slug, solution.language.title, solution.size, len(loose), *result]
                    )
                readable = solver_alone(challenge)
                minified = python_minifier.minify(
                    readable, remove_literal_statements=True, rename_globals=True
                )
                result = squeezed(workspace.root, challenge.slug, "readable.text.py", readable)
                references.append([challenge.slug, len(readable), len(minified.encode()), *result])
    print(
        tabulate(leaders, ["Challenge", "Language", "Golfed", "Loosened", "Squeezed", "Seconds"], "github"),
        end="\n\n",
    )
    print(tabulate(references, ["Reference", "Readable", "python-minifier", "Squeezed", "Seconds"], "github"))


if __name__ == "__main__":
    main()
