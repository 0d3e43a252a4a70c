"""`solve`, and the solution that it returns."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from exactpca.algebra.number import Number, Vector
from exactpca.algebra.surd import surd
from exactpca.algebra.sympy_text import lettered, spelled
from exactpca.api.format_options import is_figure
from exactpca.api.inputs import inputs_of
from exactpca.api.options import (
    ProblemOptions,
    SolveOptions,
    StyleOptions,
    build_problem,
    build_style,
    known_options,
    pick,
)
from exactpca.api.printable import Printable
from exactpca.api.quantities import MpmathQuantities, NumpyQuantities, Quantities
from exactpca.api.symbols import own_symbols
from exactpca.derivation.letters import eigenvalue_letter
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.document.figures import Figure
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.solvers.analysis import Analysis
from exactpca.solvers.choose import analyse

if TYPE_CHECKING:
    from exactpca.api.sheet import Parts, Sheet


class Solution(Printable, Quantities):
    """A solved PCA. Its quantities are SymPy objects, built on first use; vectors are columns."""

    _symbols: Mapping[str, Any]

    def __init__(
        self, analysis: Analysis, style: Style, symbols: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(style, _analysis=analysis, _symbols=symbols or {})

    @property
    def method(self) -> str:
        """`"exact"` or `"float"`."""
        return self._analysis.method

    @property
    def features(self) -> tuple[str, ...]:
        return self._analysis.table.features

    @property
    def k(self) -> int:
        """How many components are kept."""
        return self._analysis.k

    def _scalar(self, value: Number | None) -> Any:
        import sympy

        return sympy.nan if value is None else self._in_own_symbols(value.to_sympy())

    def _in_own_symbols(self, value: Any) -> Any:
        if not self._symbols:
            return value
        from exactpca.algebra.formulas.sympy_values import symbol

        return value.xreplace({symbol(name): own for name, own in self._symbols.items()})

    def _array(self, entries: Any, flat: bool) -> Any:
        import sympy

        rows = [[entry] for entry in entries] if flat else entries
        return sympy.ImmutableMatrix([[self._scalar(entry) for entry in row] for row in rows])

    @cached_property
    def charpoly(self) -> Any:
        """The monic characteristic polynomial, as a SymPy `Poly` in λ."""
        coefficients = self._analysis.charpoly
        return None if coefficients is None else self._polynomial(coefficients)

    def _polynomial(self, coefficients: Vector) -> Any:
        import sympy

        taken = {*map(lettered, self._analysis.table.parameters)}
        unknown = sympy.Symbol(spelled(eigenvalue_letter(taken)))
        return sympy.Poly([self._scalar(c) for c in coefficients], unknown)

    @cached_property
    def parameters(self) -> tuple[Any, ...]:
        """As SymPy symbols: your own if the table held any, and otherwise real ones."""
        from exactpca.algebra.formulas.sympy_values import symbol
        from exactpca.solvers.symbolic.parameters import parameters_of

        return tuple(
            self._in_own_symbols(symbol(name)) for name in parameters_of(self._analysis.asked)
        )

    @cached_property
    def domain(self) -> Any:
        """The condition on the parameters under which this solution holds."""
        import sympy

        from exactpca.algebra.formulas.sympy_values import to_sympy

        domain = self._analysis.domain
        return self._in_own_symbols(to_sympy(domain.condition)) if domain else sympy.true

    @cached_property
    def cases(self) -> tuple["Solution", ...]:
        """Where the order depends on parameters: a solution for each part of the `domain`."""
        cases = (Solution(c.analysis, self._style, self._symbols) for c in self._analysis.cases)
        return tuple(case._read_from(self._inputs) for case in cases)

    @cached_property
    def eigenpairs(self) -> tuple[tuple[Any, Any], ...]:
        """Each distinct eigenvalue with its unit vectors, one a row. They claim no order."""
        analysis = self._analysis
        return tuple(
            (self._scalar(s.value), self._matrix([analysis.component(j) for j in s.positions]))
            for s in analysis.written_spaces
        )

    @cached_property
    def formulas(self) -> tuple[tuple[Any, Any], ...]:
        """Each factor of degree 3 or more, with eigenvectors in λ for its roots, one a row."""
        import sympy

        analysis, found = self._analysis, []
        for factor in (factor for factor in analysis.factors if factor.degree > 2):
            scales = analysis.std if analysis.convention.standardize else [surd(1)] * analysis.size
            rows = [
                [
                    self._polynomial(e).as_expr() * self._scalar(s)
                    for e, s in zip(v, scales, strict=True)
                ]
                for v in analysis.vector_formulas(factor)
            ]
            found.append((self._polynomial(factor.coefficients), sympy.ImmutableMatrix(rows)))
        return tuple(found)

    @cached_property
    def angle(self) -> Any:
        """For two features, the angle from the x-axis to the first axis, in (−π/2, π/2]."""
        import sympy

        if self._analysis.size != 2:
            return None
        (a, b), (_, c) = self._analysis.covariance
        return sympy.atan2(self._scalar(b * 2), self._scalar(a - c)) / 2

    def subs(self, *values: object, **named: object) -> "Solution":
        """The solution for those values of some or all of the parameters.

        >>> solve("1,rho; rho,1", given="correlation").subs(rho="-1/2").eigenvalues.T
        Matrix([[3/2, 1/2]])

        A dict, or a symbol and its value, works as it does in SymPy.
        """
        from exactpca.solvers.symbolic import parameters
        from exactpca.solvers.symbolic.analysis import FormulaAnalysis

        given = [values] if len(values) == 2 else values[0] if len(values) == 1 else values
        pairs = [*parameters.setting_pairs(given), *named.items()]
        if not pairs:
            raise InputError("subs() needs a value, as in subs(rho=0.5).")
        if isinstance(case := self._analysis, FormulaAnalysis) and case.whole:
            parameters.require_inside(
                case.region, parameters.read_values(self._analysis.asked, pairs)
            )
        problem = parameters.with_values(self._analysis.asked, pairs)
        return _solved(problem, self._style, self._symbols)._read_from(self._inputs)

    def question(self, parts: "Parts | None" = None) -> "Sheet":
        """The problem as a paper in lettered parts. Its `key()` has the worked solutions."""
        from exactpca.api.sheet import own_sheet

        return own_sheet(self._analysis.problem, self._style, parts)._read_from(self._inputs)

    def to_numpy(self) -> NumpyQuantities:
        """The same quantities as NumPy arrays."""
        return NumpyQuantities(self._analysis)

    def to_mpmath(self, digits: int = 50) -> MpmathQuantities:
        """The same quantities as mpmath matrices, right to `digits` significant digits."""
        return MpmathQuantities(self._analysis, max(Style(digits=digits).digits, 1))

    def _figure(self, style: Style) -> Figure:
        from exactpca.derivation.figures import NAMES, figure

        name = style.figure
        found = {each: figure(self._analysis, each, style) for each in NAMES}
        drawable = {each: drawn for each, drawn in found.items() if drawn is not None}
        if not drawable:
            raise InputError("This problem has no figure.")
        if name is not None and name not in drawable:
            raise InputError(f"The figure must be one of {', '.join(drawable)}, not {name!r}.")
        return drawable[name or next(iter(drawable))]

    def plot(self, name: str | None = None) -> Any:
        """A matplotlib figure: `"axes"`, `"biplot"` or `"scree"`, or the first that fits."""
        from exactpca.render.plots import draw

        return draw(self._figure(build_style({"figure": name}, self._style)))

    def encoded(
        self, format: str, *, fragment: bool = False, **style: Unpack[StyleOptions]
    ) -> Iterable[bytes]:
        if not is_figure(format, build_style(style, self._style).figure):
            return super().encoded(format, fragment=fragment, **style)
        from exactpca.render.plots import image

        return [image(self._figure(self._styled("figure", style, fragment)), format)]

    def _document(self, style: Style) -> Document:
        from exactpca.derivation.steps import worked_solution

        return worked_solution(self._analysis, style)

    def _record(self, style: Style) -> dict[str, Any]:
        from exactpca.render.json_output import solution_record

        return solution_record(self._analysis, style.digits)

    def _csv(self, style: Style) -> Iterable[str]:
        from exactpca.render.csv_output import scores_csv

        return scores_csv(self._analysis, style.digits)

    def __repr__(self) -> str:
        return f"<Solution: {len(self.features)} features, {self.method}>"


def _solved(problem: Problem, style: Style, symbols: Mapping[str, Any]) -> Solution:
    try:
        analysis = analyse(problem)
    except InputError as error:
        if where := getattr(problem.table, "where", ""):
            raise InputError(f"With {where}: {error}") from None
        raise
    if analysis.is_ordered:
        return Solution(analysis, style, symbols)
    from exactpca.api.cases import UnorderedSolution

    return UnorderedSolution(analysis, style, symbols)


def solve(data: object, **options: Unpack[SolveOptions]) -> Solution:
    """The PCA of a table: text, a file, nested lists, an array, a data frame or a SymPy matrix.

    The keywords are the command's options. Style keywords such as `digits` become the
    solution's defaults.

    >>> solve([[2, 0], [0, 2], [3, 1], [1, 3]], k=1).eigenvalues.T
    Matrix([[8/3, 2/3]])
    """
    chosen = known_options(options, SolveOptions)
    style = build_style(pick(chosen, StyleOptions))
    inputs = inputs_of([data, chosen.get("project")])
    problem = build_problem(data, pick(chosen, ProblemOptions))
    symbols = {} if problem.table.is_rational else own_symbols(data, chosen.get("project"))
    return _solved(problem, style, symbols)._read_from(inputs)
