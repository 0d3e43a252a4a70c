"""What is measured: each job of ours beside the peer that does the nearest thing."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from symbolic_problems import PROBLEMS

HERE = Path(__file__).parent
SUFFIXES = {
    "text": "txt",
    "LaTeX": "tex",
    "Markdown": "md",
    "HTML": "html",
    "JSON": "json",
    "CSV": "csv",
}


@dataclass(frozen=True)
class Job:
    name: str
    command: tuple[str, ...]
    own_clock: bool = False  # it prints its own seconds, which leave out start-up


@dataclass(frozen=True)
class Case:
    group: str
    ours: Job
    peer: Job | None = None
    ratio: float | None = None  # the target: at most this share of the peer's time
    seconds: float | None = None  # or at most this long


def command(name, *arguments):
    return Job(name, (str(Path(sys.executable).with_name("exactpca")), *map(str, arguments)))


def script(name, *arguments):
    return Job(name, (sys.executable, str(HERE / "peers.py"), *arguments))


def timed(name, *arguments):
    return Job(name, (sys.executable, str(HERE / "timed.py"), *arguments), own_clock=True)


def small():
    peer = script("SymPy `eigenvects`", "sympy_eigenvects", "2.csv")
    for name, suffix in SUFFIXES.items():
        yield command(f"5 × 2, {name}", "solve", "2.csv", "-o", f"out.{suffix}"), peer, 0.5
    plain = command(
        "5 × 2, HTML with no figure", "solve", "2.csv", "--no-figures", "-o", "out.html"
    )
    yield plain, peer, 0.5
    if shutil.which("pdflatex"):
        yield (command("5 × 2, PDF", "solve", "2.csv", "-o", "out.pdf"),)


def real():
    for data, options in [
        (d, o) for d in ("wine", "breast_cancer") for o in ((), ("--standardize",))
    ] + [("digits", ())]:
        name = data.replace("_", " ") + ", standardised" * bool(options)
        ours = command(f"{name}, LaTeX", "solve", f"{data}.csv", *options, "-o", "out.tex")
        yield ours, script("scikit-learn", "scikit_learn", f"{data}.csv", *options), 0.5
    peer = script("scikit-learn", "scikit_learn", "breast_cancer.csv")
    for name in ("text", "Markdown", "HTML", "JSON", "CSV"):
        output = f"out.{SUFFIXES[name]}"
        yield (
            command(f"breast cancer, {name}", "solve", "breast_cancer.csv", "-o", output),
            peer,
            0.5,
        )


def large():
    for rows, target in ((100_000, 0.5), (1_000_000, 0.5), (10_000_000, 0.5)):
        peer = script("pandas + scikit-learn", "pandas_scikit_learn", f"rows{rows}.csv")
        yield command(f"{rows:,} × 10, text", "solve", f"rows{rows}.csv"), peer, target
    peer = script("the same + `to_csv`", "pandas_scikit_learn", "rows1000000.csv", "out.csv")
    yield command("1,000,000 × 10, CSV", "solve", "rows1000000.csv", "-o", "out.csv"), peer, 0.5
    peer = script("pandas + scikit-learn", "pandas_scikit_learn", "10000.csv")
    yield command("40 × 10,000, text", "solve", "10000.csv"), peer, 0.5
    yield command("40 × 10,000, float", "solve", "10000.csv", "--method", "float"), peer, 0.5


def algebra():
    for size in (50, 100):
        pari = Job("PARI/GP", ("env", f"TABLE={size}.csv", "gp", "-q", str(HERE / "pari.gp")), True)
        ours = timed(f"{size} features", "decomposition", f"{size}.csv")
        yield ours, pari if shutil.which("gp") else None, 0.5
    for data in ("iris", "wine"):
        peer = timed("SymPy", "sympy_decomposition", f"{data}.csv")
        yield timed(data, "decomposition", f"{data}.csv"), peer, 0.001


def documents():
    methods = {"text": "to_text", "LaTeX": "to_latex", "Markdown": "to_markdown"}
    others = {"HTML": "to_html", "JSON": "to_dict", "notebook": "_repr_mimebundle_"}
    for name, method in (methods | others).items():
        for shape, file in (("5 × 2", "2.csv"), ("12 × 6", "6.csv")):
            yield (
                timed(f"{shape}, {name}", "document", file, method),
                None,
                None,
                0.05 if name in methods else None,
            )


def floats():
    for shape in ("5000x500", "4000x1000"):
        ours = timed(shape.replace("x", " × "), "floats", f"{shape}.npy")
        yield ours, timed("scikit-learn, full", "scikit_learn_floats", f"{shape}.npy", "full"), 0.5
        yield ours, timed("scikit-learn, default", "scikit_learn_floats", f"{shape}.npy", "auto")


def estimator():
    shapes = ((150, 4), (1000, 50), (2000, 120), (100_000, 20), (5000, 500))
    files = {f"{samples:,} × {size}": f"{samples}x{size}.npy" for samples, size in shapes}
    for name, file in (files | {"5,000 × 500, scales from 1 to 10⁵": "scales.npy"}).items():
        ours = timed(name, "fit_transform", file, "exactpca")
        yield ours, timed("scikit-learn, default", "fit_transform", file, "auto"), 2
        full = timed("scikit-learn, full", "fit_transform", file, "full")
        yield ours, full, None if file == "150x4.npy" else 0.5


def checking(folder):
    data, *works = (folder / "class.txt").read_text().splitlines()
    yield (command("one submission", "check", data, works[0]),)
    yield command("500 submissions", "check", data, *works, "-o", "marks.csv"), None, None, 5
    yield (command("the same, with feedback files", "check", data, *works, "-o", "feedback/"),)
    yield (command("`compare`, breast cancer", "compare", "breast_cancer.csv"),)


def symbolic():
    for name, arguments in PROBLEMS.items():
        yield command(name, "solve", *arguments), None, None, 2


def exercises(seed):
    for features in (2, 3, 4):
        for samples in range(features + 1, 9):
            shape = ("--features", features, "--samples", samples)
            job = command(
                f"{samples} × {features}",
                "generate",
                *shape,
                "--count",
                100,
                "--seed",
                seed,
                "-o",
                "out.tex",
            )
            yield job, None, None, 3


def cases(folder, seed):
    groups = {
        "Small problems, whole command": small(),
        "Real data, whole command": real(),
        "Long and wide files, whole command": large(),
        "Exact eigenvalues and unit vectors to 30 digits, in Python": algebra(),
        "Solving and writing, in Python": documents(),
        "Float path with its bounds, in Python": floats(),
        "The estimator's `fit_transform`, in Python": estimator(),
        "Checking, whole command": checking(folder),
        "Symbolic problems, whole command": symbolic(),
        "100 exercises with LaTeX keys, whole command": exercises(seed),
    }
    return [Case(group, *parts) for group, rows in groups.items() for parts in rows]
