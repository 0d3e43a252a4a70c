"""Jobs timed inside Python, after imports and a warm-up: python timed.py JOB FILE [OPTION].

Each returns the call to time. The last line printed is its seconds.
"""

import csv
import gc
import sys
import time
from pathlib import Path

from peers import sympy_covariance

WARM_UP = [[1, 2, 0], [3, 1, 1], [0, 5, 2], [4, 4, 7], [2, 0, 3]]


def rows_of(path):
    return list(csv.reader(Path(path).read_text().splitlines()))[1:]


def decomposition(path):
    import numpy  # noqa: F401 - large polynomials take their first guesses from it

    import exactpca

    def job(rows):
        numbers = exactpca.solve(rows, method="exact").to_mpmath(30)
        return numbers.eigenvalues, numbers.components

    job(WARM_UP)
    rows = rows_of(path)
    return lambda: job(rows)


def sympy_decomposition(path):
    covariance = sympy_covariance(path)
    return lambda: [
        (value.evalf(30), [(vector / vector.norm()).evalf(30) for vector in vectors])
        for value, _, vectors in covariance.eigenvects()
    ]


def document(path, method):
    import exactpca

    getattr(exactpca.solve(WARM_UP, k=2), method)()
    rows = rows_of(path)
    return lambda: getattr(exactpca.solve(rows, k=2), method)()


def sympy_latex(path):
    import sympy

    sympy.latex(sympy.Matrix([[2, 1], [1, 3]]).eigenvects())
    return lambda: sympy.latex(sympy_covariance(path).eigenvects())


def floats(path):
    import numpy as np

    import exactpca

    def job(table):
        numbers = exactpca.solve(table, method="float").to_numpy()
        return numbers.eigenvalues, numbers.components

    table = np.load(path)
    job(table[:50, :5])
    return lambda: job(table)


def scikit_learn_floats(path, solver):
    import numpy as np
    from sklearn.decomposition import PCA

    table = np.load(path)
    PCA(svd_solver=solver).fit(table[:50, :5])
    return lambda: PCA(svd_solver=solver).fit(table)


def fit_transform(path, solver):
    """Not a call to time: one can be too short, so the median of half a second's is printed."""
    import statistics
    import timeit

    import numpy as np
    from sklearn import decomposition

    from exactpca.sklearn import PCA

    def job():
        model = PCA() if solver == "exactpca" else decomposition.PCA(svd_solver=solver)
        return model.fit_transform(table)

    table = np.load(path)
    job()
    times = []
    while sum(times) < 0.5:
        times.append(timeit.timeit(job, number=1))
    print(statistics.median(times))
    sys.exit()


def allocated(path):
    """Not a time: the most that the float path holds at once, input included, over the input."""
    import resource

    def resident():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024

    job = floats(path)
    before, size = resident(), Path(path).stat().st_size
    job()
    print((resident() - before + size) / size)
    sys.exit()


if __name__ == "__main__":
    call = globals()[sys.argv[1]](*sys.argv[2:])
    gc.collect()  # or a search of everything that was imported may fall into one short job
    start = time.perf_counter()
    call()
    print(time.perf_counter() - start)
