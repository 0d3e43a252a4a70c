"""No result depends on the precision that the caller, or another thread, has set."""

import ast
import decimal
import random
import sys
import threading
from pathlib import Path

import mpmath
import pytest
from flint import ctx

import exactpca
from exactpca import InputError, check, compare, generate, solve
from exactpca.algebra.precision import LOCK
from exactpca.reading import source
from exactpca.reading.large import stream
from tests.checking.students import steps, work

FOUR_POINTS = "2,0; 0,2; 3,1; 1,3"
CUBIC = [[7, 4, 3], [4, 1, 8], [6, 3, 5], [8, 6, 1], [8, 5, 7]]
LONG = "eigenvalues = 2.666666666666666666666666666666666666667, 0.6666666666666666666666666666668"
# Nothing that holds the lock calls into these.
ABOVE = ("api", "cli", "exercises", "render", "sklearn.py")


def table(samples, features):
    draw = random.Random(features)
    return [[draw.randrange(-50, 50) for _ in range(features)] for _ in range(samples)]


def everything(solution):
    numbers = [] if solution.parameters else solution.to_numpy().components.tolist()
    return solution.to_latex(), solution.to_dict(digits=30), str(solution.eigenvalues), numbers


JOBS = {
    "surds": lambda: everything(solve("1,2; 3,5; 4,4")),
    "cubic": lambda: everything(solve(CUBIC, standardize=True, detail="full")),
    "many features": lambda: solve(table(400, 14)).to_csv(),
    "floats": lambda: everything(solve(CUBIC, method="float")),
    "tiny": lambda: solve("1e-9,0; 0,2e-9; 3e-9,1e-9").to_dict(),
    "formulas": lambda: everything(solve("a,1,0; 1,a,0; 0,0,sqrt(2)", given="covariance")),
    "mpmath": lambda: [x._mpf_ for x in solve(CUBIC).to_mpmath(40).eigenvalues],
    "compare": lambda: compare(CUBIC).to_dict(),
    "generate": lambda: generate(seed=3, features=3).to_latex(),
    "check": lambda: check(CUBIC, work(steps(CUBIC, mean=[6.6, 3.8, 4.3]), places=2)).to_dict(),
    "long check": lambda: check(FOUR_POINTS, LONG).to_dict(),
    "check of formulas": lambda: check(
        "1,a; a,1", "eigenvalues = 1+a, 1-2a", given="covariance", assume="0.4<a<0.4001"
    ).to_dict(),
}


@pytest.fixture(scope="module")
def usual():
    return {name: job() for name, job in JOBS.items()}


@pytest.mark.parametrize("bits", [2, 10, 5000])
@pytest.mark.parametrize("name", JOBS)
def test_the_callers_precision_is_neither_used_nor_changed(usual, name, bits):
    strict = decimal.Context(prec=1, traps=[decimal.Inexact, decimal.FloatOperation])
    with ctx.workprec(bits), mpmath.workprec(bits), decimal.localcontext(strict) as context:
        assert JOBS[name]() == usual[name]
        assert (ctx.prec, mpmath.mp.prec) == (bits, bits)
        assert not any(context.flags.values())


def test_borrowed_work_is_found_at_any_precision(tmp_path):
    exercises = generate(seed=7, roster=["Ann", "Bob", "Cy"])
    exercises.save_class(tmp_path / "week")
    (path := tmp_path / "ann.txt").write_text(work(steps(list(exercises)[1].data), "ann"))
    with ctx.workprec(2):
        flags = check(tmp_path / "week", [path]).flags
    assert flags == {"Ann": ("The work fits the exercise of Bob.",)}


def in_threads(jobs):
    results = {}
    threads = [
        threading.Thread(target=lambda i=i, job=job: results.update({i: job()}), daemon=True)
        for i, job in enumerate(jobs)
    ]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(120)  # only so that a deadlock fails
            assert not thread.is_alive()
    finally:
        sys.setswitchinterval(interval)
    return [results[i] for i in range(len(jobs))]


def test_threads_leave_each_others_results_alone(usual):
    before, names = (ctx.prec, mpmath.mp.prec), [*JOBS, *JOBS]
    assert in_threads([JOBS[name] for name in names]) == [usual[name] for name in names]
    assert (ctx.prec, mpmath.mp.prec) == before


def test_threads_may_share_a_solution():
    shared, places = solve(table(9, 5)), [3, 20, 60, 200] * 2
    found = in_threads([lambda n=n: shared.to_dict(digits=n) for n in places])
    assert found == [solve(table(9, 5)).to_dict(digits=n) for n in places]


def test_nothing_is_held_after_an_error_or_between_the_pieces_of_a_file():
    with ctx.workprec(10):
        with pytest.raises(InputError, match="semidefinite"):
            solve("1,2; 2,1", given="covariance")
        pieces = iter(solve(table(3000, 3)).encoded("csv"))
        assert next(pieces) and next(pieces)
        assert ctx.prec == 10
        assert in_threads([JOBS["long check"]])[0]["first_mistake"] == "eigenvalues"


def test_the_threads_that_read_a_long_file_never_wait_for_the_precision(tmp_path, monkeypatch):
    rows = [f"{x},{y}" for x, y in table(2000, 2)]
    rows[1000] = "sqrt(3 - 2*sqrt(2)) - sqrt(2),1"  # −1, and it takes Arb to see that it is real
    (path := tmp_path / "long.csv").write_text("\n".join(["x,y", *rows, ""]))
    whole = solve(path).to_csv()
    monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 1000)

    def while_held():
        with LOCK:
            return solve(path).to_csv()

    assert in_threads([while_held]) == [whole]


def test_every_module_keeps_the_rules_of_the_lock():
    package = Path(exactpca.__file__).parent
    for path in package.rglob("*.py"):
        is_above = path.relative_to(package).parts[0] in ABOVE
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.With):
                items = [ast.unparse(item) for item in node.items]
                if any("workprec" in item for item in items):
                    assert items[0] == "LOCK", path
                    assert not any(isinstance(n, ast.Yield | ast.YieldFrom) for n in ast.walk(node))
            elif isinstance(node, ast.ImportFrom) and node.module == "functools":
                names = [each.name for each in node.names]
                assert is_above or path.name == "caching.py" or "cached_property" not in names, path
