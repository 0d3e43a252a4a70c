"""The letters and words that a solution uses for its quantities."""

from collections.abc import Sequence
from string import ascii_uppercase

from exactpca.derivation.letters import eigenvalue_letter, free_letter
from exactpca.derivation.style import Style
from exactpca.document import build
from exactpca.document.blocks import Inline
from exactpca.document.expression import Call, Expr, Mul, Sym
from exactpca.reading.table import Table
from exactpca.solvers.analysis import Analysis

LAMBDA = Sym("λ")
_LABELS = "ABCDEFGHJKLM"  # I is the identity


def joined(items: Sequence[Expr]) -> list[Inline]:
    """`a, b and c`, for mathematics in a sentence."""
    text: list[Inline] = [items[0]]
    for place, item in enumerate(items[1:], 2):
        text += [" and " if place == len(items) else ", ", item]
    return text


class Names:
    def __init__(self, analysis: Analysis, style: Style) -> None:
        self._analysis, convention = analysis, analysis.convention
        self.correlations = convention.given == "correlation" or (
            convention.standardize and analysis.inner_divisor == analysis.divisor
        )
        taken = analysis.asked.table.parameters
        # Until a case gives the order, letters tell the eigenvalues apart.
        self.ordered = analysis.is_ordered
        self.variable = Sym(eigenvalue_letter(taken))
        self.identity, self.count = Sym(free_letter("IEJ", taken)), Sym(free_letter("nNm", taken))
        self.polynomial, self.factor = (Sym(free_letter(c, taken)) for c in ("pfχ", "qgψ"))
        self.singular = free_letter("σsd", taken)
        letter = style.matrix_letter or free_letter("RPK" if self.correlations else "SΣM", taken)
        self.matrix = Sym("Σ" if letter == "Sigma" else letter)
        self._unit = style.vector_letter
        self._raw = "w" if self._unit == "v" else "v"
        divisors = {"n-1": build.minus(self.count, build.ONE), "n": self.count, "1": build.ONE}
        self.divisor = divisors[convention.divisor]
        self.inner_divisor = divisors[convention.inner_divisor]
        self.centred = convention.center and analysis.problem.has_data
        self.data = Sym("Z") if convention.standardize else Sym("X", "c" if self.centred else "")

    @property
    def kind(self) -> str:
        """What the matrix analysed is called."""
        convention = self._analysis.convention
        if convention.given is None and not convention.center:
            return "matrix of products about zero"
        if self.correlations:
            return "correlation matrix"
        scatter = convention.divisor == "1" and convention.given is None
        return "scatter matrix" if scatter else "covariance matrix"

    @property
    def are_short(self) -> bool:
        """Whether the features' names read as letters in a formula."""
        return all(len(name) <= 6 for name in self._analysis.table.features)

    def feature(self, index: int) -> Sym:
        return Sym(self._analysis.table.features[index])

    def mean(self, index: int) -> Sym:
        return Sym(self._analysis.table.features[index], accent="bar")

    def deviation(self, index: int) -> Expr:
        feature = self.feature(index)
        return build.minus(feature, self.mean(index)) if self.centred else feature

    def product(self, first: int, second: int) -> Expr:
        if first == second:
            return build.power(self.deviation(first), 2)
        return Mul((self.deviation(first), self.deviation(second)))

    def std(self, index: int) -> Expr:
        feature = self.feature(index)
        return Sym("s", feature.name) if len(feature.name) < 3 else Call(Sym("sd"), (feature,))

    def entry(self, row: int, column: int) -> Expr:
        """Var(x) and Cov(x, y) where the entries are those, or else the matrix's letter."""
        if self.kind != "covariance matrix" or self._analysis.convention.standardize:
            return Sym(self.matrix.name, f"{row + 1}{column + 1}")
        if row == column:
            return Call(Sym("Var"), (self.feature(row),))
        return Call(Sym("Cov"), (self.feature(row), self.feature(column)))

    def shifted(self, by: Expr) -> Expr:
        """S − λI."""
        return build.minus(self.matrix, Mul((by, self.identity)))

    def numeral(self, index: int) -> str:
        return str(index + 1) if self.ordered else _LABELS[index]

    def eigenvalue(self, index: int) -> Sym:
        return Sym(self.variable.name, self.numeral(index))

    def unit(self, index: int | None = None) -> Sym:
        return Sym(self._unit, "" if index is None else self.numeral(index))

    def vector(self, index: int | None = None) -> Sym:
        """An eigenvector before it is normalised."""
        return Sym(self._raw, "" if index is None else self.numeral(index))

    def component(self, index: int) -> str:
        return f"PC{index + 1}"

    def unknowns(self) -> list[Sym]:
        """Letters for an eigenvector's entries that the problem does not use already."""
        table, size = self._analysis.table, self._analysis.size
        taken = {*table.features, *table.parameters}
        for letters in ("abcd", "xyzt", "αβγδ"):
            if size <= len(letters) and taken.isdisjoint(letters[:size]):
                return [Sym(letter) for letter in letters[:size]]
        return [Sym("ξ", str(i + 1)) for i in range(size)]

    def sample(self, table: Table, index: int) -> Sym:
        """Its own label; or A, B, C for a few samples, P₁, P₂ for many, and N₁, N₂ for new ones."""
        if (label := table.label(index)) is not None:
            return Sym(label)
        number, last = table.number(index), table.number(table.samples - 1)
        if table is not self._analysis.table:
            return Sym("N", str(number))
        taken = {self.matrix.name, *table.parameters}
        lettered = last <= 8 and taken.isdisjoint(ascii_uppercase[:last])
        return Sym(ascii_uppercase[number - 1]) if lettered else Sym("P", str(number))
