"""What the report says about a wrong answer: where it is, the right value, and its working."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flint import arb, fmpz

from exactpca.algebra.rounding import rational_decimal
from exactpca.checking.case import Case, Diagnosis
from exactpca.checking.entries import Entry
from exactpca.checking.hints import check_to_try
from exactpca.checking.intervals import EXACT, Line, add, dot, largest, meets, rational, ten
from exactpca.checking.marking import STEPS
from exactpca.checking.quantities import MATRICES, SCORES, SHARES, VECTORS, rests_on
from exactpca.checking.reconstruction import Reconstruction
from exactpca.checking.reference import MOST_FEATURES_BY_HAND
from exactpca.checking.scores import Scores
from exactpca.checking.track import Track
from exactpca.checking.values import traces
from exactpca.checking.vectors import basis_vector
from exactpca.checking.working import Spot, Worked, worked
from exactpca.derivation.names import LAMBDA
from exactpca.derivation.scores import score_name
from exactpca.derivation.style import Style
from exactpca.derivation.writer import Writer, equate, length
from exactpca.document import build
from exactpca.document.blocks import Text
from exactpca.document.expression import Call, Expr, Percent, Sym, Vec
from exactpca.document.words import counted, listed
from exactpca.solvers.analysis import Analysis

_SHORT = 10  # characters of an exact form that still helps in a sentence
_ORDER_FREE = ("mean", "std", "centered", "standardized", "data_covariance", "covariance")
_SOURCES = {"covariance": "matrix", "charpoly": "polynomial", "centered": "deviations"}
_SOURCES |= {"mean": "means", "std": "standard deviations", "standardized": "z-scores"}
_SOURCES |= {"data_covariance": "variances", "total_variance": "total"}
_SOURCES |= dict.fromkeys(SHARES, "shares")
_SOURCES |= {"scatter": "sums of products", "reconstruction": "rebuilt samples"}


@dataclass(frozen=True)
class Letters:
    """For a problem with parameters: its formulas, and the values at which it was tried."""

    where: str
    analysis: Analysis | None = None
    places: Mapping[int, int] = field(default_factory=dict)  # each rank's place in the formulas


class Feedback(NamedTuple):
    entry: Text  # its name
    lines: tuple[Text, ...]
    expected: Expr | None = None
    working: Expr | None = None


def source_name(quantity: str) -> str:
    return _SOURCES.get(quantity, quantity)


def sources(slips: Sequence[str], quantity: str) -> str:
    """`your matrix`: what an answer that follows through is worked from."""
    names = [source_name(name) for name in slips if rests_on(quantity, name)]
    return f"your {listed(names)}" if 0 < len(names) < 3 else "your earlier numbers"


class _Explainer:
    def __init__(self, case: Case, letters: Letters | None) -> None:
        self.case, self.quantity, self.letters = case, case.quantity, letters
        self.reference, (self.row, self.column) = case.track.reference, case.place
        typed = case.entries[case.place].places or case.precision.places
        self.digits = min(max(typed or (4 if typed is None else 0), 2), 50)
        form = case.entries[case.place].form
        self.is_percent = self.quantity in SHARES and isinstance(form, Percent)
        analysis, self.has_formula = self.reference.analysis, False
        general = (*_ORDER_FREE, "charpoly", "eigenvalues", "total_variance", SHARES[0])
        if letters and letters.analysis and self.quantity in general:
            is_ranked = self.quantity in ("eigenvalues", SHARES[0])
            self.has_formula = bool(letters.places) or not is_ranked
            analysis = letters.analysis if self.has_formula else analysis
        self.analysis, self.writer = analysis, Writer(analysis, Style(digits=self.digits))
        self.writer.letters = {}  # a report has no place to say what δ stands for

    def decimal(self, value: arb) -> Expr:
        if value.contains(0) and value.rad() < ten(-self.digits):
            return build.ZERO
        share, digits = self.is_percent, self.digits
        exact = rational(value) * (100 if share else 1)
        text, _ = rational_decimal(exact, max(digits - 2, 0) if share else digits)
        return Percent(build.literal(text, True)) if share else build.literal(text, True)

    def quote(self, entry: Entry) -> Expr:
        return entry.form or self.short(entry.value)

    def name(self) -> Text:
        names, i, j, table = self.writer.names, self.row, self.column, self.analysis.table
        match self.quantity:
            case "mean":
                return (names.mean(j),)
            case "std":
                return (names.std(j),)
            case "covariance":
                return (names.entry(i, j),)
            case "data_covariance":
                features = tuple(map(names.feature, dict.fromkeys((i, j))))
                return (Call(Sym("Var" if i == j else "Cov"), features),)
            case "scatter" | "correlation":
                what = "sum of products" if self.quantity == "scatter" else "correlation"
                return (f"The {what} of ", names.feature(i), " and ", names.feature(j))
            case "reconstruction_error":
                return ("The squared error",)
            case "centered" | "standardized" | "reconstruction":
                return ("The entry for ", names.feature(j), " in sample ", names.sample(table, i))
            case "charpoly":
                if (power := self.analysis.size - j) <= 0:
                    return ("The constant term",)
                return ("The coefficient of ", build.power(LAMBDA, power))
            case "eigenvalues":
                return (Sym("λ", str(j + 1)),)
            case "eigenvectors":
                return (names.vector(i),)
            case "components":
                return (names.component(i),)
            case "total_variance":
                return ("The total variance",)
            case "scores" | "projected":
                points = self.analysis.problem.new_points if self.quantity == "projected" else None
                return (score_name(self.writer, points or table, i, j),)
        what = "share of" if self.quantity == SHARES[0] else "running total at"
        return (f"The {what} {names.component(j)}",)

    def expected(self, track: Track, index: int) -> Line:
        """What the track gives for the entry, or for the whole vector."""
        case, fit = self.case, self.case.judged.fits[index]
        step = STEPS[self.quantity]
        if self.quantity in VECTORS:
            typed = [case.entries[at].value for at in case.entries if at[0] == self.row]
            unit = basis_vector(track, EXACT, fit.links[self.row])
            return [-x for x in unit] if dot(unit, typed).mid() < 0 else unit
        if isinstance(step, Scores):
            bearing = fit.links[self.column]
            return [*step.expected(track, EXACT, self.column, bearing, [self.row]).values()]
        if isinstance(step, Reconstruction):
            return [step.ways(track, EXACT, fit.links[0])[0][self.row][self.column]]
        return step.options(track, EXACT, step.slot(case.place, fit))[:1]

    def right(self, true: Line) -> Worked:
        """Exact where that is short. Otherwise in decimals, with two more places in the working."""
        case, links = self.case, self.case.judged.fits[1].links
        rank = self.column
        if self.quantity in VECTORS:
            rank = links[self.row]
        elif self.quantity in SCORES:
            rank, true = links[self.column][0], links[self.column][1]
        elif self.quantity in ("eigenvalues", SHARES[0]):
            rank = links[self.column]
            rank = self.letters.places[rank] if self.letters and self.has_formula else rank
        is_flipped = False
        if self.quantity in (*VECTORS, *SCORES):
            if self.reference.is_shared(rank):
                return Worked([])
            is_opposite = dot(self.reference.component(rank), true).mid() < 0
            is_flipped = is_opposite and case.fault != "sign"
        spot = Spot(self.quantity, self.row, self.column, rank, is_flipped, self.is_percent)
        found = worked(self.writer, spot)
        is_long = found.sides and length(found.sides[0]) > _SHORT * len(case.suspects)
        if is_long and not self.has_formula:
            rough, fine = (
                worked(
                    Writer(self.analysis, Style(digits=self.digits + more, numbers="decimal")), spot
                )
                for more in (0, 2)
            )
            return Worked(rough.sides, fine.line)
        return found

    def typed(self) -> Expr:
        entries = self.case.entries
        if self.quantity not in VECTORS:
            return self.quote(entries[self.case.place])
        return Vec(tuple(self.quote(entry) for at, entry in entries.items() if at[0] == self.row))

    def own(self, true: Line) -> Text | None:
        """What the writer's own numbers give, where that is something else. Empty if not real."""
        judged = self.case.judged
        if len(judged.tracks) < 3 or self.reference.size > MOST_FEATURES_BY_HAND:
            return None
        found = self.expected(judged.tracks[2].at_face_value(), 2)
        if not all(x.is_finite() for x in found):
            return ()
        if largest(a.mid() - b.mid() for a, b in zip(found, true, strict=True)) < ten(-self.digits):
            return None
        forms = [self.decimal(x.mid()) for x in found]
        return (Vec(tuple(forms)) if self.quantity in VECTORS else forms[0],)

    def remarks(self, hints: bool) -> list[Text]:
        """Checks that the writer could have made."""
        case = self.case
        if case.answer.impossible() & case.judged.missed:
            return [("No part of the variance can be more than the whole.",)]
        if case.answer.misses_total(self.reference.listed):
            return [("Your shares do not add up to 100%.",)]
        if self.quantity in MATRICES and (self.column, self.row) in case.entries:
            across = case.entries[self.column, self.row]
            if not meets(across.cell, case.entries[case.place].cell):
                return [("Your matrix is not symmetric.",)]
        if self.quantity != "eigenvalues" or not 1 < len(case.entries) == self.reference.size:
            return []
        (trace,) = traces(case.judged.tracks[-1].at_face_value(), EXACT)
        if not trace.is_finite() or meets(add(e.cell for e in case.entries.values()), trace):
            return []
        whose = "your" if "covariance" in case.judged.tracks[-1].held else "the"
        if hints or self.letters:
            return [(f"Your values do not add up to {whose} trace.",)]
        summed = self.short(add(entry.value for entry in case.entries.values()))
        return [
            ("Your values add up to ", summed, f", and {whose} trace is ", self.short(trace), ".")
        ]

    def short(self, value: arb) -> Expr:
        """Without the zeros that an exact value ends in."""
        text, _ = rational_decimal(rational(value), self.digits)
        if "e" in text or not value.overlaps(arb(fmpz(text.replace(".", ""))) * ten(-self.digits)):
            return self.decimal(value)
        return build.literal(text.rstrip("0").rstrip("."))

    def others(self) -> str:
        is_vector = self.quantity in VECTORS
        missed = self.case.judged.missed
        if self.quantity in MATRICES:
            missed = frozenset((min(at), max(at)) for at in missed)
        count = len({row for row, _ in missed} if is_vector else missed) - 1
        words = counted(count, "more vector" if is_vector else "more value")
        return f" ({words} {'is' if count == 1 else 'are'} wrong too.)" if count else ""


def explain(case: Case, cause: Diagnosis | None, hints: bool, letters: Letters | None) -> Feedback:
    says = _Explainer(case, letters)
    name, others = says.name(), says.others()
    if case.fault == "degree" and case.entries[0, 0].value.is_finite():
        return Feedback(("The degree",), ((f"The degree must be {says.reference.size}.",),))
    if case.place in case.answer.unequal and case.place not in case.fit.missed:
        return Feedback(name, ((*name, " is given two values that are not equal.", others),))
    if letters and not all(case.entries[at].value.is_finite() for at in case.suspects):
        return Feedback(name, ((f"At {letters.where}, your formula has no real value.",),))
    because: list[Text] = [(cause.sentence,)] if cause else []
    if case.fault == "zero":
        because = [("An eigenvector cannot be zero.",)]
    if hints:
        because = because or [(check_to_try(case),)]
        return Feedback(name, ((*name, " is wrong.", others), *says.remarks(hints), *because))
    true = says.expected(case.judged.tracks[0], 1)
    sides, working = says.right(true)
    if not sides and case.quantity not in VECTORS:
        sides = [says.short(true[0])]
    right, own = equate(*sides) if sides else None, says.own(true)
    verb = " is along " if case.quantity == "eigenvectors" else " is "
    verdict: Text = (" is wrong." if because else " is not an eigenvector for that eigenvalue.",)
    after = says.remarks(hints)
    if own is not None:
        source = sources(case.judged.tracks[2].slips, case.quantity)
        verdict = (verb, *own, f" by {source}, not ", says.typed(), ".")
        if not own:
            verdict = (f" has no real value by {source}, so it cannot be ", says.typed(), ".")
        after += [("With no earlier mistake it", verb, right, ".")] if right else []
    elif right is not None:
        verdict = (verb, right, ", not ", says.typed(), ".")
        is_equation = case.quantity in ("eigenvalues", *VECTORS)
        if working is not None:
            because.append(("It solves ", working, ".") if is_equation else (working,))
    is_at_values = letters is not None and (own is not None or not says.has_formula)
    start = (f"At {letters.where}: ",) if letters and is_at_values else ()
    return Feedback(name, ((*start, *name, *verdict, others), *because, *after), right, working)
