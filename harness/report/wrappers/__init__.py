"""Headers and footers that make a function into a program which calls it on one case.

Which name a function goes by cannot be told from its text for certain. So a wrapper offers
its guesses, likeliest first, and the caller runs them.
"""

from collections.abc import Callable, Iterator

from harness.report.wrappers import c, javascript, perl, python, ruby
from harness.report.wrappers.task import Task, Wrapping

WRAPPERS: dict[str, Callable[[Task], Iterator[Wrapping]]] = {
    "python": python.Python().wrappings,
    "node": javascript.JavaScript().wrappings,
    "ruby": ruby.Ruby().wrappings,
    "perl": perl.Perl().wrappings,
    "c_gcc": c.wrappings,
}
"""By a language's name on Attempt This Online."""
