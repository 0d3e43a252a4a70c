"""Ways of writing that can be read in two ways. The work itself shows which one is meant."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from exactpca.checking.arrays import with_mixed_numbers
from exactpca.checking.statements import Statement
from exactpca.reading.problem import Problem

Habit = Callable[[Statement], Statement]
Speller = Callable[[Statement], list[Statement]]

_MOST_WAYS = 16
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?<!\d,)(\d++)(?:,|\{,\})(\d++)(?![.,]\d)")
_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:(?:,|\{,\}|\\,)\d{3})++(?!\d)")


def _respelled(change: Callable[[str], str], statement: Statement) -> Statement:
    return statement._replace(value=statement.value._replace(text=change(statement.value.text)))


def _renamed(pattern: str, name: str, statement: Statement) -> Statement:
    found = re.fullmatch(pattern, statement.name.text)
    text = found.expand(name) if found else statement.name.text
    return statement._replace(name=statement.name._replace(text=text))


def _other_meanings(problem: Problem, has_covariance: bool) -> list[Habit]:
    """Names that books use for more than one quantity."""
    names = [
        (r"(?i)explained[ _]variance", "shares"),
        ("s", "std"),
        (r"S_\{?([^\W\d]{2})\}?", r"scatter_\1"),
        ("[Zz]", "scores"),
    ]
    names += [("[Zz]", "centered")] * (not problem.convention.standardize)
    names += [(r"(?i)scatter(?:[ _]matrix)?", "covariance")] * (not has_covariance)
    return [partial(_renamed, *pair) for pair in names]


_HABITS: tuple[Habit, ...] = (
    partial(_respelled, partial(_DECIMAL_COMMA.sub, r"\1.\2")),
    partial(_respelled, partial(_THOUSANDS.sub, lambda found: re.sub(r"\D", "", found[0]))),
    partial(_respelled, partial(with_mixed_numbers, gap=" ")),
)


def _under(habits: Sequence[Habit], statement: Statement) -> Statement:
    for habit in habits:
        statement = habit(statement)
    return statement


def _spellings(habits: Sequence[Habit], is_sure: bool, statement: Statement) -> list[Statement]:
    found = list(dict.fromkeys(habit(statement) for habit in habits))
    # In `2,7` or `1,2; 2,1`, wrong whole numbers would too easily turn into right decimals.
    is_doubtful = not is_sure and 0 < len(_DECIMAL_COMMA.findall(statement.value.text)) < 4
    return sorted(
        found, key=lambda each: is_doubtful and not _DECIMAL_COMMA.search(each.value.text)
    )


def spellers(
    statements: Sequence[Statement], problem: Problem, has_covariance: bool
) -> list[Speller]:
    """One for each set of habits that would change the work, the empty set first.

    Each spells a statement under its own set, and then under the others for where that misfits.
    """
    habits = (*_HABITS, *_other_meanings(problem, has_covariance))
    seen = [habit for habit in habits if any(habit(each) != each for each in statements)]
    sets = (chosen for size in range(len(seen) + 1) for chosen in combinations(seen, size))
    ways = [partial(_under, chosen) for chosen in sets]
    is_sure = any(re.search(r"\d,\d\d|\{,\}", each.value.text) for each in statements)
    return [partial(_spellings, (way, *ways), is_sure) for way in ways[:_MOST_WAYS]]
