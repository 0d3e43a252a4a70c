"""A grid of text cells becomes a Table."""

from dataclasses import replace

from exactpca.errors import InputError
from exactpca.reading import given
from exactpca.reading.cells import CellReader
from exactpca.reading.footer import find_footer
from exactpca.reading.grid import TAIL, Grid
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.orientation import has_features_in_rows, turned
from exactpca.reading.plan import make_plan
from exactpca.reading.samples import row_notes, sift, with_totals_found
from exactpca.reading.scaled import floats_of, table_of
from exactpca.reading.spelling import Formula
from exactpca.reading.table import Table
from exactpca.reading.totals import compared
from exactpca.reading.values import parameters_in


def tabulate(grid: Grid, layout: Layout) -> Table:
    if not any(any(row.cells) for row in grid.rows):
        raise InputError(f"{grid.name or 'The table'} is empty.")
    if layout.given and not layout.parameters:
        layout = replace(layout, parameters=given.letters_of(grid, layout))
    cells = CellReader(parameters=layout.parameters)
    footer = find_footer(grid.rows, cells, layout.totals) if grid.header is not False else ()
    grid = replace(grid, rows=grid.rows[: len(grid.rows) - len(footer)])
    if layout.given:
        grid = given.mirrored(grid, cells)
        if layout.header is None and given.has_numbered_columns(grid):
            grid = replace(grid, header=True)
    elif not layout.samples:
        given.refuse_triangle(grid, cells)
    if has_features_in_rows(grid, layout):
        grid, layout = turned(grid, layout, cells)
    plan = make_plan(grid, layout, grid.rows[-TAIL:], footer)
    sifted = sift(plan, grid.rows[plan.start :])
    rows = sifted.samples
    if layout.given:
        plan, rows = given.arrange(plan, rows, layout)
    columns = plan.read(rows)
    # A program's bare numbers are its data.
    is_bare = (
        not (grid.name or plan.roles.has_header or plan.roles.label is not None)
        and grid.header is not None
    )
    if rows and plan.totals is not False and (plan.totals or not is_bare):
        floats = [floats_of(columns[j]) for j in compared(len(columns))]
        if found := with_totals_found(plan, floats, sifted.worded, rows.__getitem__):
            sifted = sift(found, grid.rows[plan.start :])
            rows, columns = sifted.samples, plan.read(sifted.samples)
    notes = row_notes(len(sifted.left_out), sifted.aside, len(rows))
    table = table_of(columns, plan.roles.names)
    table.notes = (*plan.notes, *notes, *set_aside(footer, "below"))
    table.has_header, table.left_out = plan.roles.has_header, sifted.left_out
    table.grouped_by = plan.roles.grouped_by
    table.labels, table.groups = (
        () if j is None else [" ".join(row.cells[j].split()) for row in rows]
        for j in (plan.roles.label, plan.roles.group)
    )
    if layout.given or not table.is_rational:
        texts = [[row.cells[j] for j in plan.roles.features] for row in rows]
        table.typed = [[plan.cells.numeral(text) or "" for text in row] for row in texts]
        if not table.is_rational:
            table.parameters = _parameters([text for row in texts for text in row], plan.cells)
    return table


def _parameters(texts: list[str], cells: CellReader) -> tuple[str, ...]:
    """Those that the cells use, in order of appearance."""
    found: list[str] = []
    for text in texts:
        if isinstance(text, Formula):
            found += text.parameters
        elif cells.parameters and cells.numeral(text) is None:
            found += parameters_in(text, cells.parameters)
    return tuple(dict.fromkeys(found))
