"""The eigenvalues and eigenvectors of a matrix of formulas, in no particular order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from flint import ctx, fmpq

from exactpca.algebra.elimination import null_basis, orthogonalised, row_reduce
from exactpca.algebra.formulas import constants, splitting
from exactpca.algebra.formulas.quotient import ONE, ZERO, Quotient, constant
from exactpca.algebra.formulas.radicals import NotReal, root_of, substituted
from exactpca.algebra.formulas.region import Region
from exactpca.algebra.formulas.splitting import Polynomial, Square
from exactpca.algebra.formulas.vectors import primitive, tidy
from exactpca.algebra.precision import LOCK
from exactpca.errors import InputError

Direction = list[Quotient]


class Undecided(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The eigenvectors could not be found for every value of the parameters. Fix their "
            'signs with --assume, as in "a>0", or give some a value with --set.'
        )


@dataclass(eq=False)
class Pair:
    value: Quotient
    vectors: list[Direction] = field(default_factory=list)  # orthogonal wherever none vanishes
    parting: Quotient | None = None  # a root that is not zero wherever the vectors are not


@dataclass(eq=False)
class Part:
    """A factor of the polynomial: with its roots, or else with eigenvectors as formulas in λ."""

    coefficients: Polynomial
    pairs: list[Pair]
    multiplicity: int = 0
    formulas: list[list[Polynomial]] = field(default_factory=list)


def _blocks(matrix: Square) -> Iterator[list[int]]:
    left = list(range(len(matrix)))
    while left:
        block = [left.pop(0)]
        for i in block:
            block += [j for j in left if matrix[i][j]]
            left = [j for j in left if j not in block]
        yield sorted(block)


def _typical(pair: Pair) -> float:
    """The value at small positive parameters. It only decides which is written first."""
    letters = sorted(pair.value.parameters, key=lambda atom: atom.key)
    point = {letter: constant(fmpq(1, 7 + 4 * i)) for i, letter in enumerate(letters)}
    try:
        value = substituted(pair.value, point)
        with LOCK, ctx.workprec(53):
            return float(constants.ball(value))
    except (NotReal, ZeroDivisionError):
        return 0.0


def last_place(vector: Direction) -> int:
    """Row reduction gives one vector for each free unknown, and it ends at that unknown."""
    return max(i for i, entry in enumerate(vector) if entry)


class Eigenpairs:
    """Solves S·w = λ·D·w for a diagonal D, one block of S at a time."""

    def __init__(self, matrix: Square, weights: Sequence[Quotient], region: Region) -> None:
        self.matrix, self.weights, self._region = matrix, weights, region
        self._scaled = [[e / w for e in row] for row, w in zip(matrix, weights, strict=True)]
        self._atoms = frozenset().union(*(e.every_atom for row in self._scaled for e in row))
        self.parts: list[Part] = []
        self.pairs: list[Pair] = []
        for block in _blocks(matrix):
            before = len(self.pairs)
            self._solve(block)
            self.pairs[before:] = sorted(self.pairs[before:], key=_typical, reverse=True)
        for pair in self.pairs:
            pair.vectors.sort(key=last_place)

    @property
    def splits(self) -> bool:
        return all(part.pairs for part in self.parts)

    def dot(
        self, left: Sequence[Quotient], right: Sequence[Quotient], at: Sequence[int] = ()
    ) -> Quotient:
        weights = [self.weights[i] for i in at] or self.weights
        return sum((a * b * w for a, b, w in zip(left, right, weights, strict=True)), ZERO)

    def _factors(self, polynomial: Polynomial) -> Iterator[tuple[Polynomial, list[Quotient], int]]:
        """Each with its roots, where it has any that can be written down."""
        fixed = frozenset(atom for atom in self._atoms if not atom.varies)
        for factor, power in splitting.factored(polynomial, fixed):
            if len(factor) == 2:
                yield factor, [-factor[1]], power
            elif len(factor) == 3:
                centre = -factor[1] / 2
                offset = root_of(centre * centre - factor[2], self._region.signs, either=True)
                roots = [(centre + offset).cleared(), (centre - offset).cleared()]
                if not offset:
                    yield [ONE, -centre], [centre], 2 * power
                elif offset.every_atom <= self._atoms:
                    yield from (([ONE, -root], [root], power) for root in roots)
                else:
                    yield factor, roots, power
            elif any(atom.varies for atom in self._atoms):
                yield factor, [], power
            else:
                yield factor, splitting.constant_roots(factor), power

    def _part(self, factor: Polynomial, roots: list[Quotient]) -> Part:
        for part in self.parts:
            known = part.coefficients
            if len(known) == len(factor) and not any(map(Quotient.__sub__, known, factor)):
                return part
        self.parts.append(Part(factor, [Pair(root) for root in roots]))
        self.pairs += self.parts[-1].pairs
        return self.parts[-1]

    def _solve(self, block: list[int]) -> None:
        square = [[self._scaled[i][j] for j in block] for i in block]
        polynomial, adjugate = splitting.characteristic(square)
        counts: dict[Part, int] = {}
        for factor, roots, power in self._factors(polynomial):
            part = self._part(factor, roots)
            counts[part] = counts.get(part, 0) + power
        places = range(len(self.matrix))
        for part, count in counts.items():
            part.multiplicity += count
            if len(part.coefficients) > 3 and count == 1:
                formula = dict(zip(block, _formula(adjugate, part.coefficients), strict=True))
                part.formulas.append([formula.get(i, [ZERO]) for i in places])
                for pair in part.pairs:
                    pair.vectors.append(
                        [splitting.value_at(p, pair.value) for p in part.formulas[-1]]
                    )
            elif not part.pairs:
                raise Undecided
            else:
                for pair, vectors in zip(
                    part.pairs, self._vectors(part, square, block), strict=True
                ):
                    if len(vectors) != count:
                        raise Undecided
                    spread = (dict(zip(block, vector, strict=True)) for vector in vectors)
                    pair.vectors += [[found.get(i, ZERO) for i in places] for found in spread]

    def _vectors(self, part: Part, square: Square, block: list[int]) -> list[list[Direction]]:
        first = part.pairs[0]
        new = [atom for atom in first.value.atoms if atom.varies and atom not in self._atoms]
        if len(new) != 1:
            return [self._kernel(square, pair.value, block) for pair in part.pairs]
        # Conjugate vectors coincide where the root is zero. Being orthogonal, they then vanish.
        first.parting = new[0].value
        vectors = self._kernel(square, first.value, block)
        return [vectors, [[entry.conjugate(new[0]) for entry in vector] for vector in vectors]]

    def _kernel(self, square: Square, value: Quotient, block: list[int]) -> list[Direction]:
        shifted = [
            [e - value if i == j else e for j, e in enumerate(r)] for i, r in enumerate(square)
        ]
        found: list[Direction] = []
        try:
            # Dividing by a surd pivot would bring in its conjugate, and with it false zeros.
            pair = [[shifted[0][1], -shifted[0][0]]] if len(block) == 2 else None
            for vector in pair or null_basis(row_reduce(shifted), ONE):
                rest, _ = orthogonalised(vector, found, lambda a, b: self.dot(a, b, block))
                found.append(tidy(rest))
        except ZeroDivisionError:  # |a| + a and |a| − a are not zero, but their product is
            raise Undecided from None
        if any(sum(map(Quotient.__mul__, row, v), ZERO) for row in shifted for v in found):
            raise Undecided
        return found


def _formula(adjugate: list[list[Polynomial]], factor: Polynomial) -> list[Polynomial]:
    """At a simple root each column of the adjugate is an eigenvector, or zero."""
    for column in reversed(adjugate):
        entries = [splitting.divided(entry, factor)[1] or [ZERO] for entry in column]
        if any(entry[0] for entry in entries):
            flat = iter(primitive([c for entry in reversed(entries) for c in entry]))
            return [[next(flat) for _ in entry] for entry in reversed(entries)][::-1]
    raise Undecided
