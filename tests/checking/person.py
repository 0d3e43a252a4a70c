"""A model of someone doing PCA with a pencil and a calculator. It uses nothing of exactpca."""

from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from random import Random

import numpy as np

SHARES = ("explained_variance_ratio", "cumulative_variance_ratio")
VECTORS = ("eigenvectors", "components")


def random_table(random):
    """Two to four correlated features: marks, measurements or small whole numbers."""
    size = random.randint(2, 4)
    samples = random.randint(size + 2, 10)
    spread, centre, decimals = random.choice([(2.5, 5, 0), (2.5, 5, 0), (1, 4, 1), (10, 60, 0)])
    while True:
        common = [random.gauss(0, 1) for _ in range(samples)]
        weights = [random.uniform(-1, 1) for _ in range(size)]
        table = np.array(
            [[centre + spread * (w * c + random.gauss(0, 0.7)) for w in weights] for c in common]
        ).round(decimals)
        if table.std(axis=0).min() > 0.25 * spread:
            return table


@dataclass
class Script:
    table: np.ndarray
    standardize: bool
    lines: dict = field(default_factory=dict)
    slip: str | None = None  # the step at which one was made
    is_shortcut: bool = False  # the sums came from Σxy − n·x̄·ȳ
    drift: float = 0  # the most that unseen rounding moved a shown step, as a share of its scale

    @property
    def data(self):
        return "; ".join(",".join(f"{x:g}" for x in row) for row in self.table)

    @property
    def text(self):
        return "".join(f"{name} = {value}\n" for name, value in self.lines.items())


class Person:
    """`shows` is "all" the steps, "some" of them, or "one" answer from two-place working.

    A `twin` makes the same choices and writes the same page, but rounds nothing that is not shown.
    """

    def __init__(self, seed, table, standardize, shows, slips=False, twin=None):
        self.random = random = Random(seed)
        self.seed, self.table, self.twin = seed, table, twin
        self.script, self.worked, self.used = Script(table, standardize), {}, {}
        self.places = 2 if shows == "one" else random.choice([2, 3, 4])
        self.manner = random.choice([ROUND_HALF_UP] * 3 + [ROUND_HALF_EVEN, ROUND_DOWN])
        # How often the written number is used again, rather than the one left in the calculator.
        self.copies = random.choice([1, 1, 1, 0.5, 0])
        self.rounds_working = random.random() < 0.4 and twin is None
        skips = random.choice([0.3, 0.6]) if shows == "some" else 0
        steps = ["mean", "centered", *(["std", "standardized"] if standardize else [])]
        steps += ["covariance", "charpoly", "eigenvalues", *VECTORS, "total_variance", *SHARES]
        steps += ["scores", "reconstruction"]
        self.shown = [step for step in steps if random.random() >= skips] or ["eigenvalues"]
        self.shown = [random.choice(steps)] if shows == "one" else self.shown
        self.slips_at = random.choice(self.shown) if slips else None

    def chance(self, probability):
        return self.random.random() < probability

    def cut(self, values):
        unit = Decimal(10) ** -self.places

        def one(value):  # 1.66 must not be cut to 1.65 for being stored as 1.6599999999999999
            return float(Decimal(f"{round(value, 11):.12e}").quantize(unit, self.manner)) + 0.0

        return np.vectorize(one, otypes=[float])(values)

    def scrap(self, values):
        """A number in the margin."""
        return self.cut(values) if self.rounds_working else values

    def _slipped(self, value, scale):
        digits = f"{abs(value):.{self.places}f}"
        spots = [i for i, mark in enumerate(digits) if mark != "."]
        k = self.random.randrange(len(spots) - 1)
        marks = list(digits)
        marks[spots[k]], marks[spots[k + 1]] = marks[spots[k + 1]], marks[spots[k]]
        offset = self.random.choice([-1, 1]) * self.random.uniform(0.1, 0.6) * scale
        return self.random.choice(
            [-value, np.sign(value) * float("".join(marks)), value + offset, value * 2, value + 1]
        )

    def slip(self, step, values):
        """Spoil one entry by 20 units in the last place and a tenth of its size, or more."""
        least = 20 * 10.0**-self.places
        for _ in range(1000):
            spoilt = values.copy()
            i, j = self.random.randrange(len(values)), self.random.randrange(values.shape[1])
            spoilt[i, j] = self.cut(self._slipped(values[i, j], np.abs(values[i]).max()))
            if abs(spoilt[i, j] - values[i, j]) < max(least, abs(values[i, j]) / 10):
                continue
            if step in VECTORS:  # a longer or reversed vector is no slip
                a, b = (v / (np.linalg.norm(v) or 1) for v in (values[i], spoilt[i]))
                if 1 - (a @ b) ** 2 < max(least, 0.1) ** 2:
                    continue
            if (step == "charpoly" and j == 0) or (step == "std" and spoilt[i, j] <= 0):
                continue
            if step == "covariance" and self.chance(0.8):
                spoilt[j, i] = spoilt[i, j]
            self.script.slip = step
            return spoilt
        return values

    def write(self, step, values):
        """Put a result on the page, and return what the next steps will use."""
        self.worked[step] = exact = np.atleast_2d(np.array(values, dtype=float))
        self.random.seed(f"{self.seed} {step}")  # so that twins stay in step
        written = self.cut(exact)
        used = written if self.chance(self.copies) else exact
        if step == self.slips_at:
            used = written = self.slip(step, written)
        if self.twin:
            used = self.twin.used[step] if step in self.shown else exact
        self.used[step] = used
        if step in self.shown:
            cell = lambda x: f"{x:.{self.places}f}"  # noqa: E731
            if step in SHARES and self.chance(0.5):
                cell = lambda x: f"{100 * x:.{self.places - 2}f}%"  # noqa: E731
            self.script.lines[step] = "; ".join(", ".join(map(cell, row)) for row in written)
        self.random.seed(f"{self.seed} after {step}")
        return used.reshape(np.shape(values))

    def products(self, table):
        return self.scrap(table[:, :, None] * table[:, None, :]).sum(axis=0)

    def matrix(self):
        """The matrix to analyse, the table to project, the means and the scales."""
        table, samples = self.table, len(self.table)
        self.random.seed(f"{self.seed} divisor")
        self.divisor = divisor = self.random.choice([samples - 1, samples - 1, samples])
        mean = self.write("mean", table.mean(axis=0))
        centred = self.write("centered", table - mean)
        sums = self.products(centred)
        if "centered" not in self.shown and self.chance(0.3):
            self.script.is_shortcut = True
            sums = table.T @ table - samples * np.outer(mean, mean)
        if not self.script.standardize:
            return self.write("covariance", sums / divisor), centred, mean, 1
        std = self.write("std", np.sqrt(np.abs(self.scrap(np.diag(sums) / divisor))))
        scores = self.write("standardized", centred / std)
        if "standardized" in self.shown or self.chance(0.5):
            matrix = self.products(scores) / divisor
        else:
            matrix = self.scrap(sums / divisor) / self.scrap(np.outer(std, std))
        if self.chance(0.6):
            np.fill_diagonal(matrix, 1)
        return self.write("covariance", matrix), scores, mean, std

    def eigenvalues(self, matrix):
        coefficients = np.poly(matrix).real
        if len(matrix) == 2:
            (a, b), (c, d) = matrix
            coefficients[2] = self.scrap(a * d) - self.scrap(b * c)
        by_machine = "charpoly" not in self.shown and self.chance(0.5)
        coefficients = self.write("charpoly", coefficients)
        if by_machine:
            values = np.linalg.eigvals(matrix).real
        elif len(matrix) == 2:
            _, b, c = coefficients
            root = self.scrap(np.sqrt(max(self.scrap(b * b) - 4 * c, 0)))
            values = np.array([-b + root, -b - root]) / 2
        else:
            values = np.roots(coefficients).real
        return self.write("eigenvalues", np.sort(values)[::-1])

    def eigenvector(self, matrix, value, index, by_machine):
        size = len(matrix)
        self.random.seed(f"{self.seed} vector {index}")
        shifted = matrix - value * np.eye(size)
        for _ in range(0 if by_machine else 20):
            rows = np.delete(shifted, self.random.randrange(size), axis=0)
            if size <= 3 and self.chance(0.4):
                vector = np.cross(*rows) if size == 3 else np.array([rows[0, 1], -rows[0, 0]])
            else:
                free = self.random.randrange(size)
                system = np.delete(rows, free, axis=1)
                # A coefficient of 0.00 or 0.01 is taken for zero, and nobody divides by it.
                if abs(np.linalg.det(system)) < 1.5 * 10.0**-self.places:
                    continue
                vector = np.insert(np.linalg.solve(system, -rows[:, free]), free, 1)
            # Anyone would try other equations on getting next to nothing, or huge numbers.
            if 0.3 < np.abs(vector).max() < max(30, np.abs(matrix).max() ** 2):
                return vector
        values, vectors = np.linalg.eig(matrix)
        return vectors[:, np.argsort(-values.real)[index]].real

    def solve(self):
        matrix, points, mean, std = self.matrix()
        values, size = self.eigenvalues(matrix), len(matrix)
        count, by_machine = self.random.randint(1, size), self.chance(0.3)
        ranks = np.argsort(-values, kind="stable")
        is_turned = size == count == 2 and self.chance(0.3)
        signs = [[self.random.choice([-1, 1])] for _ in range(count)]
        vectors = [self.eigenvector(matrix, values[i], i, by_machine) for i in range(count)]
        if is_turned:
            vectors[1] = np.array([-vectors[0][1], vectors[0][0]])
        vectors = self.write("eigenvectors", np.array(vectors) * signs)
        lengths = self.scrap(np.sqrt(self.scrap(vectors**2).sum(axis=1, keepdims=True)))
        units = self.write("components", vectors / np.where(lengths, lengths, 1))
        total = self.write("total_variance", self.random.choice([values.sum(), np.trace(matrix)]))
        if not total or abs(values.sum() / total - 1) > 0.005:  # the shares would not total 100%
            total = values.sum() or 1
        shares = self.write("explained_variance_ratio", values[ranks] / total)
        running = np.cumsum(self.random.choice([shares, values[ranks] / total]))
        self.write("cumulative_variance_ratio", np.minimum(running, 1))  # nobody writes 101%
        scores = self.write("scores", self.scrap(points[:, None, :] * units).sum(axis=2))
        self.write("reconstruction", mean + self.scrap(scores @ units) * std)
        return self.script


def distance(step, values, others, table):
    """How far one result is from another, as a share of its scale."""
    if step in VECTORS:
        sizes = [np.linalg.norm(x, axis=1, keepdims=True) + 1e-300 for x in (values, others)]
        a, b = (values / sizes[0], others / sizes[1]) if step == VECTORS[0] else (values, others)
        return np.minimum(abs(a - b).max(axis=1), abs(a + b).max(axis=1)).max()
    if step == "scores":
        gaps = np.minimum(abs(values - others).max(axis=0), abs(values + others).max(axis=0))
        return gaps.max() / abs(others).max()
    scale = abs(table - table.mean(axis=0) if step in ("mean", "reconstruction") else others).max()
    return abs(values - others).max() / (1 if step in SHARES else scale or 1)


def script(seed, shows="all", slips=False):
    random = Random(seed)
    while True:
        setting = random.random(), random_table(random), random.random() < 0.5, shows
        person = Person(*setting, slips)
        found = person.solve()
        if bool(found.slip) == slips:
            twin = Person(*setting, twin=person)
            twin.solve()
            honest = person.shown[: person.shown.index(found.slip) if slips else None]
            gaps = [distance(s, person.worked[s], twin.worked[s], found.table) for s in honest]
            found.drift = max(gaps, default=0)
            return found
