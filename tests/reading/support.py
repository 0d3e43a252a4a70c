"""What a table holds, in terms that the tests can state without the code under test."""

import random
from fractions import Fraction

from exactpca.reading.layout import Layout
from exactpca.reading.source import read_table


def read(source, **options):
    return read_table(source, Layout(**options))


def fractions(matrix):
    return [[Fraction(int(cell.p), int(cell.q)) for cell in row] for row in matrix.tolist()]


def cells(table):
    return fractions(table.matrix(range(table.samples)))


def labels(table):
    return [table.label(i) for i in range(table.samples)]


def exact(text):
    """Rows written plainly, as in `1 2.5; 3 1/2`."""
    return [[Fraction(cell) for cell in row.split()] for row in text.split(";")]


def measured(count):
    """Three features, each to one decimal place."""
    draw = random.Random(count)
    return [[Fraction(draw.randint(10, 99), 10) for _ in range(3)] for _ in range(count)]


def saved(folder, lines, delimiter=","):
    texts = ([f"{float(c):.12g}" if isinstance(c, Fraction) else str(c) for c in r] for r in lines)
    path = folder / "table.csv"
    path.write_text("".join(delimiter.join(row) + "\n" for row in texts), "utf-8")
    return path


def assert_sums(table, rows):
    columns = list(zip(*rows, strict=True))
    assert table.sums.samples == len(rows)
    assert fractions(table.sums.totals) == [[sum(column) for column in columns]]
    assert fractions(table.sums.products) == [
        [sum(x * y for x, y in zip(a, b, strict=True)) for b in columns] for a in columns
    ]
