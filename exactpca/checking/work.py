"""A script read against a problem: an answer for each quantity, and the lines that give none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from exactpca.checking import habits
from exactpca.checking import quantities as q
from exactpca.checking.arrays import RELATION, Piece, Unreadable, outside_brackets, relation
from exactpca.checking.claims import Line, Written, claims, target_of
from exactpca.checking.layouts import Place
from exactpca.checking.meanings import has_covariance, in_context
from exactpca.checking.prose import gives_a_number, is_general
from exactpca.checking.statements import Passage, Script, Statement, nameless
from exactpca.document.expression import Expr
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.reading.text import quoted
from exactpca.reading.values import value_of

Cells = dict[Place, Written]
MOST_VERSIONS = 20
# The start of a line that may be no part of the value above it: after a gap, or with a word.
_ASIDE = re.compile(r"\n(?=[ \t]*\n)|\n(?=.*[^\W\d]{2})")
_LETTER = re.compile(
    r"(?<![\\\w])(?![Ss]qrt)[^\W\d]|(?<=\d)(?![eE][-+]?\d|[Ss]qrt)[^\W\d²³]|\\lambda"
)
_CONTINUES = re.compile(r"\s*(?:[=≈+*/×·&]|- )")


class Reading(NamedTuple):
    """One way to lay an answer out. `8/3 ≈ 2.67` makes two versions, and the last is carried on."""

    versions: list[Cells]
    turned: bool  # rows and columns are exchanged


class Unchecked(NamedTuple):
    """A statement that gives a result and cannot be judged."""

    passage: Passage
    reason: str


@dataclass(frozen=True)
class Work:
    answers: dict[str, list[Reading]]  # by quantity, in the order of judging
    longest: int  # the most digits typed in one number
    unchecked: tuple[Unchecked, ...]
    is_numbered: bool  # the eigenvectors are written as v₁, v₂, …


def _ranks(lines: list[Line]) -> dict[int, int]:
    """For each eigenvalue as the writer numbers it, its rank by size. Formulas have none."""
    try:
        sizes = {j: value_of(each.expr).rough() for line in lines for (_, j), each in line[0]}
    except InputError:
        return {}
    return dict(zip(sorted(sizes, key=lambda j: -sizes[j]), sorted(sizes), strict=True))


def _readings(lines: list[Line]) -> list[Reading]:
    readings = []
    for way in dict.fromkeys(way for line in sorted(lines, key=len, reverse=True) for way in line):
        forms: dict[Place, list[Written]] = defaultdict(list)
        for layouts in lines:
            for place, written in layouts.get(way) or next(iter(layouts.values())):
                forms[place].append(written)
        depth, places = max(map(len, forms.values())), sorted(forms)
        versions = [
            {place: forms[place][min(i, len(forms[place]) - 1)] for place in places}
            for i in range(depth)
        ]
        readings.append(Reading(versions, way == 1))
    return readings


def _is_one_of_several(target: q.Target, places: list[Place], problem: Problem) -> bool:
    """`λ = 3` or `v = (1, 1)`. A second such line could restate it or mean the next one."""
    if target.row is not None or problem.size == 1:
        return False
    if target.quantity == "eigenvalues":
        return set(places) == {(0, 0)}
    return target.quantity in q.VECTORS and all(row == 0 for row, _ in places)


def _starts(text: str) -> Iterator[tuple[int, bool]]:
    """Where the numbers may begin, after any sides in letters, and whether ≈ came before them."""
    start, about = 0, False
    yield start, about
    for sign in islice(outside_brackets(text, RELATION), 3):
        side = text[start : sign.start()]
        if not _LETTER.search(side) or re.search(r"[;\n]", side.strip()):
            return
        start, about = sign.end(), about or relation(sign[0]) == "≈"
        yield start, about


def _ends(value: Piece, fault: InputError) -> list[int]:
    """Where a value that cannot be read may really have ended, the latest first."""
    text = value.text
    first = len(text) - len(text.lstrip())
    ends = [found.start() for found in _ASIDE.finditer(text, first)]
    ends = [*ends[:4], *ends[-4:]]
    if isinstance(fault, Unreadable):
        ends.append(text.rfind("\n", 0, max(fault.offset - value.offset, 0)))
    return sorted({at for at in ends if at > first and not _CONTINUES.match(text, at)})[::-1]


class _Reader:
    """Takes the statements one by one, so that a fault in one costs no other."""

    def __init__(self, script: Script, problem: Problem, refused: Mapping[str, str]) -> None:
        self.script, self.problem, self.refused = script, problem, refused
        self.lines: dict[str, list[Line]] = defaultdict(list)
        self.numbered: list[tuple[int, Line]] = []
        self.unchecked: list[Unchecked] = []
        self._has_numbered_vector = False
        self._stated: dict[Place, Expr] = {}
        self._unnumbered: set[str] = set()
        self._given: dict[str, Counter[Place]] = defaultdict(Counter)

    def leave(self, statement: Statement, reason: object) -> None:
        sentence = str(reason).rstrip(".") + "." * (not str(reason).endswith("?"))
        sentence = sentence[0].upper() + sentence[1:]
        self.unchecked.append(Unchecked(self.script.passage(statement), sentence))

    def leave_nameless(self, text: Piece) -> None:
        """Lines of results that follow one another are listed as one."""
        runs: list[list[int]] = []
        for line in re.finditer(".+", text.text):
            if gives_a_number(line[0]):
                if not runs or runs[-1][1] + 1 < line.start():
                    runs.append([line.start(), 0])
                runs[-1][1] = line.end()
        word = re.match(r"\s*(\w*)", text.text)
        for start, end in runs:
            reason = "it has no name that is known. Write it as in: eigenvalues = 2.67, 0.67"
            if word and q.is_quantity(word[1]) and start == runs[0][0]:
                reason = f"put = after {quoted(word[1])}"
            self.leave(nameless(Piece(text.text[start:end], text.offset + start)), reason)

    def leave_unknown(self, statement: Statement, fault: InputError) -> None:
        name, (text, offset) = statement.name.text, statement.value
        end = min(_ends(statement.value, fault), default=len(text))
        may_be_formula = self.problem.parameters and " " not in name
        if may_be_formula or gives_a_number(f"{name} = {text[:end].lstrip()}"):
            self.leave(statement._replace(value=Piece(text[:end], offset)), fault)
        self.leave_nameless(Piece(text[end:], offset + end))

    def take(self, statement: Statement, target: q.Target, spell: habits.Speller) -> None:
        """Whole or, failing that, without a formula in front or the lines that follow."""
        try:
            self._take(statement, target, spell)
        except InputError as fault:
            text, offset = statement.value
            spans = product(_starts(text), [len(text), *_ends(statement.value, fault)])
            for (start, about), end in spans:
                part = Statement(
                    statement.name, statement.about or about, Piece(text[start:end], offset + start)
                )
                with suppress(InputError):
                    self._take(part, target, spell)
                    if start and (self.problem.parameters or not is_general(text[:start])):
                        front = statement._replace(value=Piece(text[:start], offset))
                        self.leave(front, "this side mixes letters and numbers. The rest is judged")
                    self.leave_nameless(Piece(text[end:], offset + end))
                    return
            if self.problem.parameters or not is_general(text):
                self.leave(statement, fault)
            elif not re.search(r"[-+*/^λ]", text):  # a general formula gives no result
                self.leave(statement, "it gives no number")

    def _take(self, statement: Statement, target: q.Target, spell: habits.Speller) -> None:
        if target.quantity in self.refused:
            raise InputError(self.refused[target.quantity])
        passage, faults = self.script.passage(statement), {}
        for spelling in spell(statement):
            try:
                found = claims(spelling, target, self.problem, passage)
            except InputError as fault:
                faults[spelling] = fault
            else:
                self._keep(*found)
                return
        raise faults[statement]

    def _keep(self, target: q.Target, line: Line) -> None:
        name, places = target.quantity, [at for at, _ in next(iter(line.values()))]
        self._given[name].update(places)
        if any(self._given[name][at] > MOST_VERSIONS for at in places):
            raise InputError(f"an entry is given more than {MOST_VERSIONS} times")
        if _is_one_of_several(target, places, self.problem):
            if name in self._unnumbered:
                raise InputError("it is given twice. Number them, as in λ1, λ2 or v1, v2")
            self._unnumbered.add(name)
        if name == "eigenvalues" and target.column is not None:  # a second λ₁ restates the first
            (at, first), *rest = line[0]
            line[0] = [(at, first._replace(before=self._stated.get(at))), *rest]
            self._stated[at] = line[0][-1][1].expr
        self.lines[name].append(line)
        self._has_numbered_vector |= name == "eigenvectors" and target.row is not None
        if name == "components" and target.letter in ("u", "e"):
            self.numbered.append((target.row or 0, line))

    def read(self, statements: Sequence[Statement], spell: habits.Speller) -> Work:
        targets = [_target(spell(each)[0], self.problem) for each in statements]
        meant = iter(in_context([t for t in targets if isinstance(t, q.Target)], self.problem))
        for statement, target in zip(statements, targets, strict=True):
            if not statement.name.text:
                self.leave_nameless(statement.value)
            elif isinstance(target, InputError):
                self.leave_unknown(statement, target)
            else:
                self.take(statement, next(meant), spell)
        # u₁ may be the unit vector for the writer's own λ₁, where PC1 is always the largest's.
        ranks = _ranks(self.lines.get("eigenvalues", [])) if self.numbered else {}
        for row, line in self.numbered:
            if ranks.get(row, row) != row:
                line[2] = [((ranks[row], j), written) for (_, j), written in line[0]]
        answers = {name: _readings(self.lines[name]) for name in q.JUDGED if name in self.lines}
        runs = (run for each in statements for run in re.findall(r"[\d.,]{16,}", each.value.text))
        longest = max((len(part) for run in runs for part in run.split(",")), default=16)
        return Work(answers, max(longest, 16), tuple(self.unchecked), self._has_numbered_vector)


def _target(statement: Statement, problem: Problem) -> q.Target | InputError:
    try:
        return target_of(statement.name.text, problem)
    except InputError as fault:
        return fault


def read_work(script: Script, problem: Problem, refused: Mapping[str, str]) -> Iterator[Work]:
    """The work as typed, and then under any other habits that it may have.

    `refused` gives the reason for each quantity that this problem lacks.
    """
    statements = script.statements
    others = (each for each in statements if not q.is_scatter(each.name.text))
    targets = [t for each in others if isinstance(t := _target(each, problem), q.Target)]
    for spell in habits.spellers(statements, problem, has_covariance(targets)):
        yield _Reader(script, problem, refused).read(statements, spell)
