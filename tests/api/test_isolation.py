"""A result stays right, whatever becomes of the caller's data or of the values that it gave out."""

from functools import cached_property

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import exactpca
from exactpca.api.quantities import Quantities

NAMES = [name for name, value in vars(Quantities).items() if isinstance(value, cached_property)]
# Each of these can share the memory of the array that it is made from.
VIEWS = {
    "array": lambda array: array,
    "strided": lambda array: array[::-1],
    "read-only": lambda array: np.broadcast_to(array, array.shape),
    "masked": np.ma.asarray,
    "pandas": lambda array: pd.DataFrame(array, copy=False),
    "polars": lambda array: pl.DataFrame(dict(zip("abc", array.T, strict=True))),
    "arrow": lambda array: pa.table(dict(zip("abc", array.T, strict=True))),
}


def table(samples, size, seed=0):
    cells = np.random.default_rng(seed).normal(size=(samples, size)) * np.arange(1, size + 1)
    return np.asfortranarray(cells.round(2))


def outputs(result):
    return result.to_dict(), result.to_csv(), result.to_latex()


@pytest.mark.parametrize("method", ["exact", "float"])
@pytest.mark.parametrize("kind", [*(kind for kind in VIEWS if kind != "arrow"), "memmap"])
def test_a_large_table_and_its_points(kind, method, tmp_path):
    data, points = table(170_000, 3), table(170_000, 3, seed=1)
    if kind == "memmap":
        np.save(tmp_path / "data.npy", data)
        data = np.load(tmp_path / "data.npy", mmap_mode="r+")
    view = VIEWS.get(kind, VIEWS["array"])
    seen, new = np.array(view(data)), np.array(view(points))
    solution = exactpca.solve(view(data), project=view(points), k=1, method=method)
    data *= 10
    points[:] = 0
    numbers, mean = solution.to_numpy(), seen.mean(axis=0)
    axis = np.linalg.eigh(np.cov(seen.T))[1][:, -1:]
    axis *= np.sign(axis[2])
    assert np.allclose(numbers.scores, (seen - mean) @ axis)
    assert np.allclose(numbers.projected, (new - mean) @ axis)
    assert np.allclose(numbers.reconstruction, (seen - mean) @ axis @ axis.T + mean)


@pytest.mark.parametrize("kind", VIEWS)
@pytest.mark.parametrize(
    ("run", "options"),
    [(exactpca.solve, {}), (exactpca.solve, {"method": "float"}), (exactpca.compare, {})],
)
def test_every_output(run, options, kind):
    def result(data, points):
        return run(VIEWS[kind](data), project=VIEWS[kind](points), k=2, **options)

    expected = outputs(result(table(9, 3), table(4, 3, seed=1)))
    changed = result(data := table(9, 3), points := table(4, 3, seed=1))
    data *= 10
    points += 1
    assert outputs(changed) == expected


def emptied(value):
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            emptied(part)
        value.clear()


@pytest.mark.parametrize("method", ["exact", "float"])
@pytest.mark.parametrize("samples", [9, 2600])
def test_writing_into_what_a_solution_gave(samples, method):
    solution, twin = (
        exactpca.solve(table(samples, 3), project=table(2, 3), k=2, method=method) for _ in "ab"
    )
    numbers = solution.to_numpy()
    for array in (getattr(numbers, name) for name in NAMES):
        if isinstance(array, np.ndarray):
            with pytest.raises(ValueError, match="read-only"):
                array[:] = 7
            array.flags.writeable = True
            array[:] = 7
    solution.to_mpmath().components[0, 0] = 7
    emptied(solution.to_dict())
    assert outputs(solution) == outputs(twin)
    for name in NAMES:
        assert np.array_equal(getattr(solution.to_numpy(), name), getattr(twin.to_numpy(), name))


@pytest.mark.parametrize("matrix", ["2,1,1; 1,2,1; 1,1,2", "2,-1; -1,2"])
def test_writing_into_what_a_comparison_gave(matrix):
    result, twin = (exactpca.compare(matrix, given="covariance") for _ in "ab")
    emptied(result.to_dict())
    assert outputs(result) == outputs(twin)
