"""Columns as options and messages name them: by heading, by number or by range."""

import re
from collections import Counter
from collections.abc import Sequence

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.layout import Layout
from exactpca.reading.text import quoted

MOST_NAMED = 12  # columns or sheets in one message


def distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    for j, name in enumerate(names):
        seen[name] += 1
        if name and seen[name] > 1:
            names[j] = f"{name} ({seen[name]})"
    return names


def column_called(index: int, names: Sequence[str]) -> str:
    return quoted(names[index]) if names[index] else str(index + 1)


def named_columns(layout: Layout, names: Sequence[str]) -> tuple[int | None, int | None]:
    """Those of --labels and --groups."""
    label, group = (
        None if wanted is None else find_column(str(wanted), names, option)
        for wanted, option in ((layout.labels, "--labels"), (layout.groups, "--groups"))
    )
    return label, group


def choose_columns(
    wanted: Sequence[str], names: Sequence[str], group: int | None = None
) -> list[int]:
    """Each by its name or number, or several as in `2-5`."""
    chosen: list[int] = []
    for name in map(str, wanted):
        if name not in names and (numbers := numbers_in(name)) and numbers[-1] <= len(names):
            chosen += (number - 1 for number in numbers)
        else:
            chosen.append(find_column(name, names, "--columns"))
    if not chosen or len(set(chosen)) < len(chosen):
        raise InputError("--columns must name one column or more, each once.")
    if group is not None and group in chosen:
        raise InputError(f"Column {column_called(group, names)} is in both --columns and --groups.")
    return chosen


def numbers_in(name: str) -> range:
    """Those of a range such as `2-5`. None for any other name."""
    ends = re.fullmatch("([1-9][0-9]{0,8})-([0-9]{1,9})", name)
    return range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)


def find_column(wanted: str, names: Sequence[str], option: str) -> int:
    """A column by its name, by its name in another case, or by its number from 1."""
    wanted = " ".join(wanted.split())
    if wanted and wanted in names:
        return names.index(wanted)
    alike = [j for j, name in enumerate(names) if name and name.casefold() == wanted.casefold()]
    if len(alike) == 1:
        return alike[0]
    if re.fullmatch("[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    known = listed([column_called(j, names) for j in range(len(names))], MOST_NAMED)
    raise InputError(f"{option}: there is no column {quoted(wanted)}. The columns are {known}.")
