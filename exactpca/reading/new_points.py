"""Line up the columns of points to project with the features of the data."""

from collections import Counter
from collections.abc import Callable, Sequence

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.column_names import MOST_NAMED
from exactpca.reading.meanings import heading_key, words_of
from exactpca.reading.table import NumberTable, Table, default_features
from exactpca.reading.text import quoted


def matched(points: Table, data: Table) -> Table:
    """By name where both have names, whatever their case, spacing and units. Else by position."""
    if len(points.features) == 1 < points.samples == len(data.features) and points.label(0):
        # One row of a frame arrives as a column, labelled by the features.
        column = points.rows(range(points.samples))
        points = NumberTable([[cell for (cell,) in column]], list(points.labels))
        points.has_header = True
    if not points.has_header or points.features == data.features:
        return points
    places = _places(data.features, points.features)
    if None in places or len(set(places)) < len(places):
        are_unnamed = not data.has_header or (
            points.features == default_features(len(points.features))
            and not any(place is not None for place in places)
        )
        if are_unnamed:
            return points
        name = next(
            n
            for n, j in zip(data.features, places, strict=True)
            if places.count(j) > 1 or j is None
        )
        known = listed(list(map(quoted, points.features)), MOST_NAMED)
        raise InputError(
            f"The points to project have no column {quoted(name)}, only {known}. Name their "
            "columns as the data does, or leave out their header to match them by position."
        )
    _refuse_other_units(data.features, [points.features[j] for j in places if j is not None])
    rows = points.rows(range(points.samples))
    table = NumberTable([[row[j] for j in places if j is not None] for row in rows], data.features)
    table.parameters, table.decimals, table.notes = points.parameters, points.decimals, points.notes
    table.named_like(points)
    return table


def _places(features: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """For each feature, the one column whose name is most like its own."""
    places: list[int | None] = [None] * len(features)
    spellings: tuple[Callable[[str], str], ...] = (str, str.casefold, words_of, heading_key)
    for spelling in spellings:
        spelled = list(map(spelling, names))
        counts = Counter(spelled)
        unique = {name: j for j, name in enumerate(spelled) if name and counts[name] == 1}
        places = [
            unique.get(spelling(feature)) if j is None else j
            for feature, j in zip(features, places, strict=True)
        ]
    return places


def _refuse_other_units(features: Sequence[str], names: Sequence[str]) -> None:
    for feature, name in zip(features, names, strict=True):
        units = [words_of(heading).partition("(")[2] for heading in (feature, name)]
        if all(units) and units[0] != units[1]:
            raise InputError(
                f"The points to project have {quoted(name)} where the data has {quoted(feature)}."
            )
