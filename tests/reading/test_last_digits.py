"""Given matrices as programs compute them, beside typed ones that are really wrong."""

import numpy as np
import pandas as pd
import pytest
import sympy

import exactpca

METHODS = ["exact", "float"]


def weighted(data):
    """By a general product, whose two halves are rounded apart."""
    centred = data - data.mean(axis=0)
    return (centred.T / (len(data) - 1)) @ centred


def by_z_scores(data):
    return weighted(data / data.std(axis=0, ddof=1))


PROGRAMS = {
    "corrcoef": ("correlation", lambda data: np.corrcoef(data.T, dtype=data.dtype)),
    "corr": ("correlation", lambda data: pd.DataFrame(data).corr().to_numpy()),
    "z-scores": ("correlation", by_z_scores),
    "cov": ("covariance", lambda data: np.cov(data.T, dtype=data.dtype)),
    "weighted": ("covariance", weighted),
}


def forms(matrix, folder):
    names = [f"v{j}" for j in range(len(matrix))]
    frame = pd.DataFrame(matrix, index=names, columns=names)
    frame.to_csv(folder / "pandas.csv")
    np.savetxt(folder / "numpy.csv", matrix, delimiter=",")
    np.savetxt(folder / "r.csv", matrix, delimiter=",", fmt="%.15g")
    return [matrix, matrix.tolist(), frame, *folder.iterdir()]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("program", PROGRAMS)
def test_computed_matrices_are_accepted(program, dtype, method, tmp_path):
    given, compute = PROGRAMS[program]
    for seed in range(6):
        rng = np.random.default_rng(seed)
        data = rng.normal(size=(30 if seed % 2 else 3, 5)) * 10.0 ** rng.integers(-3, 4, 5)
        if seed > 3:
            data[:, 0] = data[:, 1] * -3
        matrix = compute(data.astype(dtype))
        true = np.linalg.eigvalsh(matrix.astype(float))[::-1]
        uneven = (matrix != matrix.T).any()
        for form in forms(matrix, tmp_path):
            solution = exactpca.solve(form, given=given, method=method)
            margin = 30 * np.finfo(dtype).eps * true[0]
            assert solution.to_numpy().eigenvalues == pytest.approx(true, abs=margin)
        notes = exactpca.solve(matrix, given=given, method=method).to_dict()["notes"]
        assert any("averaged" in note for note in notes) == uneven


def test_what_is_changed_is_said():
    typed = "u,v,w; 0.99999994,1.0000001,0.30000001; 1.0000001,1,0.3; 0.29999998,0.3,1"
    solution = exactpca.solve(typed, given="correlation")
    mean, tenths = sympy.Rational("0.299999995"), sympy.Rational("0.3")
    assert solution.covariance.tolist() == [[1, 1, mean], [1, 1, tenths], [mean, tenths, 1]]
    assert solution.features == ("u", "v", "w")
    diagonal, symmetry, limit, *_ = solution.to_dict()["notes"]
    assert "taken as 1." in diagonal
    assert "The largest difference was 3.0e-8." in symmetry
    assert "taken as ±1." in limit
    assert symmetry in solution.to_text(width=1000)
    assert (
        exactpca.solve("1,0.30000001; 0.30000001,1", given="correlation").to_dict()["notes"] == []
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("matrix", "given", "message"),
    [
        ("1,0.42; 0.43,1", "correlation", "symmetric"),
        ("1,0.420001; 0.420002,1", "correlation", "symmetric"),
        ("1,0.42000000; 0.43000000,1", "correlation", "symmetric"),
        ("1,0.123456789012345; 0.123456799012345,1", "correlation", "symmetric"),
        ("1e9,0.42; 0.43,1e9", "covariance", "symmetric"),
        ("90000000,12345678; 12345679,90000000", "covariance", "symmetric"),
        ("1e-9,1.2345678e-10; 1.3345678e-10,1e-9", "covariance", "symmetric"),
        ("0.99,0.4; 0.4,1", "correlation", "ones on its diagonal"),
        ("0.99999000,0.4; 0.4,1", "correlation", "ones on its diagonal"),
        ("1.0,1.1; 1.1,1.0", "correlation", "row 1, column 2 is outside −1 to 1"),
        ("1,0,0; 0,1,-1.001; 0,-1.001,1", "correlation", "row 2, column 3 is outside −1 to 1"),
        ("1,1.1,r; 1.1,1,r; r,r,1", "correlation", "outside −1 to 1"),
        ("1,sqrt(2); sqrt(2),1", "correlation", "outside −1 to 1"),
        ("1.0,1.1; 1.1,1.0", "covariance", "product of its two standard deviations"),
        ("0,0.1; 0.1,4", "covariance", "product of its two standard deviations"),
        ("1e30,1,1; 1,1,-2; 1,-2,1", "covariance", "row 2, column 3 is larger"),
        # Rounding off the diagonal cannot explain this, and the ones are not rounded.
        ("1.0,-0.53,-0.53; -0.53,1.0,-0.53; -0.53,-0.53,1.0", "correlation", "eigenvalue -0.06"),
    ],
)
def test_real_faults_are_refused(matrix, given, message, method):
    with pytest.raises(exactpca.InputError, match=message):
        exactpca.solve(matrix, given=given, method=method)


@pytest.mark.parametrize("method", METHODS)
def test_rounding_may_carry_a_covariance_past_its_limit(method):
    # The products of 1.02 and 1.07, to one place.
    solution = exactpca.solve("1.0,1.1; 1.1,1.1", given="covariance", method=method)
    assert "negative eigenvalue" in solution.to_dict()["notes"][-1]
