"""The parts that a question can have: what each asks, and which steps of a solution answer it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from exactpca.derivation.variance import kept
from exactpca.derivation.writer import Writer
from exactpca.document.blocks import Text
from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.reading.text import quoted

Chosen = Mapping[str, int | None]  # a part's name, and its marks if the lecturer sets them


def _kept(writer: Writer) -> str:
    """The kept components, in words that do not give away how many a share needs."""
    k = writer.analysis.k
    if writer.analysis.problem.variance is not None:
        return "the kept components"
    return "the first principal component" if k == 1 else f"the first {k} principal components"


def _covariance(writer: Writer) -> Text:
    convention = writer.analysis.convention
    scales = "the standard deviations" if convention.center else "the root mean squares"
    earlier = ["the means"] * writer.names.centred + [scales] * convention.standardize
    return (f"Find {listed([*earlier, f'the {writer.names.kind}'])} ", writer.names.matrix, ".")


def _eigenvalues(writer: Writer) -> Text:
    return ("Find the characteristic polynomial of ", writer.names.matrix, " and its eigenvalues.")


def _components(_: Writer) -> Text:
    return ("Find the principal components as orthogonal unit vectors, PC1 first.",)


def _share(_: Writer) -> Text:
    return ("What share of the total variance does each principal component explain?",)


def _scores(writer: Writer) -> Text:
    return (f"Find the score of each sample on {_kept(writer)}.",)


def _new_point(writer: Writer) -> Text:
    points = writer.analysis.problem.new_points
    if points is None or points.samples > 1:
        return (f"Project the new points on {_kept(writer)}.",)
    which = "new" if writer.analysis.problem.has_data else "centred"
    point = writer.vector(points.rows([0])[0])
    return (f"Project the {which} point ", point, f" on {_kept(writer)}.")


def _reconstruction(writer: Writer) -> Text:
    source = kept(writer) if writer.analysis.problem.variance is None else _kept(writer)
    units = " in z-scores" if writer.analysis.convention.standardize else ""
    return (f"Reconstruct the samples from {source}. Sum the squared errors{units}.",)


@dataclass(frozen=True)
class PartKind:
    name: str
    prompt: Callable[[Writer], Text]
    steps: tuple[str, ...]  # of the derivation
    quantities: tuple[str, ...]  # of a work file
    marks: Callable[[int], int]  # from the number of features
    room: Callable[[int, int], int]  # lines, from the numbers of features and samples
    needs: tuple[str, ...] = ()  # earlier parts whose results it uses
    aliases: tuple[str, ...] = ()


_AXES = ("covariance", "eigenvalues", "components")
PARTS = (
    PartKind(
        "covariance",
        _covariance,
        ("means", "centre", "standardize", "covariance"),
        ("mean", "std", "covariance"),
        marks=lambda size: size + 2,
        room=lambda size, samples: 3 * size + samples,
        aliases=("correlation",),
    ),
    PartKind(
        "eigenvalues",
        _eigenvalues,
        ("eigenvalues",),
        ("charpoly", "eigenvalues"),
        marks=lambda size: 2 * size - 1,
        room=lambda size, _: 6 * size - 6,
        needs=_AXES[:1],
    ),
    PartKind(
        "components",
        _components,
        ("eigenvectors",),
        ("components",),
        marks=lambda size: 2 * size,
        room=lambda size, _: 8 * size - 6,
        needs=_AXES[:2],
        aliases=("eigenvectors",),
    ),
    PartKind(
        "share",
        _share,
        ("variance",),
        ("explained_variance_ratio",),
        marks=lambda _: 2,
        room=lambda size, _: size + 2,
        needs=_AXES[:2],
        aliases=("shares", "variance"),
    ),
    PartKind(
        "scores",
        _scores,
        ("scores",),
        ("scores",),
        marks=lambda _: 3,
        room=lambda _, samples: samples + 2,
        needs=_AXES,
    ),
    PartKind(
        "new-point",
        _new_point,
        ("project",),
        ("projected",),
        marks=lambda _: 2,
        room=lambda size, _: size + 2,
        needs=_AXES,
        aliases=("new-points", "point", "project"),
    ),
    PartKind(
        "reconstruction",
        _reconstruction,
        ("reconstruction",),
        ("reconstruction", "reconstruction_error"),
        marks=lambda _: 3,
        room=lambda _, samples: samples + 4,
        needs=(*_AXES, "scores"),
        aliases=("reconstruct",),
    ),
)
NAMES = tuple(part.name for part in PARTS)


def read_parts(entries: Iterable[str]) -> dict[str, int | None]:
    """Entries such as `scores` and `eigenvalues=5`, in teaching order."""
    known = {alias: part.name for part in PARTS for alias in (part.name, *part.aliases)}
    found: dict[str, int | None] = {}
    for entry in entries:
        typed, equals, marks = (piece.strip() for piece in entry.partition("="))
        name = known.get("-".join(typed.lower().replace("_", " ").split()))
        if name is None:
            close = get_close_matches(typed.lower(), known, n=1)
            hint = f"Did you mean {known[close[0]]!r}? " if close else ""
            raise InputError(
                f"There is no part {quoted(typed)}. {hint}The parts are {', '.join(NAMES)}."
            )
        if equals and not (marks.isdecimal() and len(marks) <= 3):
            raise InputError(
                f"The marks for {name} must be a whole number from 0 to 999, not {quoted(marks)}."
            )
        found[name] = int(marks) if equals else None
    if not found:
        raise InputError(f"Choose at least one of the parts {', '.join(NAMES)}.")
    return {name: found[name] for name in NAMES if name in found}


def obstacle(name: str, problem: Problem) -> str | None:
    """Why the problem cannot have that part."""
    if name == "covariance" and not (problem.has_data or problem.convention.standardize):
        return "the matrix is given"
    if name in ("scores", "reconstruction") and not problem.has_data:
        return "a given matrix has no samples"
    if name == "new-point" and problem.new_points is None:
        return "there is no new point: give one with --project"
    if name == "reconstruction" and problem.k == problem.listed:
        return "keeping every component gives the data back: choose a smaller -k"
    return None


def choose_parts(problem: Problem, asked: Chosen | None) -> Chosen:
    """Those asked for, or else all that the problem calls for."""
    if asked is None:
        reduced = problem.k is not None or problem.variance is not None
        usual = (name for name in NAMES if name != "reconstruction" or reduced)
        return {name: None for name in usual if obstacle(name, problem) is None}
    for name in asked:
        if reason := obstacle(name, problem):
            raise InputError(f"The part {name!r} cannot be set, as {reason}.")
    return asked


def quantity_marks(problem: Problem, part: PartKind, marks: int) -> dict[str, int]:
    """The lines of a work file that answer the part, each with its share of the marks."""
    absent = {"mean": not problem.has_data, "std": not problem.convention.standardize}
    names = [name for name in part.quantities if not absent.get(name)]
    main, even = "reconstruction" if "reconstruction" in names else names[-1], marks // len(names)
    shares = {name: even if name == "charpoly" else min(even, 1) for name in names}
    return shares | {main: marks - sum(shares.values()) + shares[main]}
