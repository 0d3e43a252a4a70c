import copy
import inspect
import io
import pickle

import cloudpickle
import joblib
import mpmath
import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn import datasets, decomposition
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import exactpca
from exactpca.sklearn import PCA

FOUR = np.array([[2, 0], [0, 2], [3, 1], [1, 3]])
ATTRIBUTES = (
    "components_ explained_variance_ explained_variance_ratio_ singular_values_ mean_ "
    "n_components_ n_samples_ n_features_in_ noise_variance_"
)


@parametrize_with_checks([PCA(), PCA(whiten=True, method="float"), PCA(method="exact")])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_the_four_points():
    pca = PCA(n_components=1)
    assert pca.fit_transform(FOUR)[:, 0] == pytest.approx(np.array([1, -1, 1, -1]) * 2**0.5)
    assert pca.components_[0] == pytest.approx([0.5**0.5, -(0.5**0.5)])
    assert pca.explained_variance_ == pytest.approx([8 / 3], rel=1e-15)
    assert PCA(1, method="exact").fit(FOUR).explained_variance_.tolist() == [8 / 3]
    assert pca.solution_.k == 1
    assert pca.solution_.scores[0] == sympy.sqrt(2)


@pytest.mark.parametrize("method", ["exact", "float"])
@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize(
    ("shape", "count"),
    [((30, 5), None), ((30, 5), 0.7), ((30, 5), "mle"), ((6, 9), 3), ((5, 120), 2)],
)
def test_it_matches_the_full_solver(shape, count, whiten, method):
    rng = np.random.default_rng(4)
    data, new = rng.normal(size=(2, *shape)) * np.geomspace(1, 9, shape[1])
    ours = PCA(count, whiten=whiten, method=method).fit(data)
    theirs = decomposition.PCA(count, whiten=whiten, svd_solver="full").fit(data)
    for name in ATTRIBUTES.split():
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-9), name
    scores = theirs.transform(new)
    assert ours.transform(new) == pytest.approx(scores)
    assert ours.inverse_transform(scores) == pytest.approx(theirs.inverse_transform(scores))
    model = theirs.set_params(whiten=False)  # which scikit-learn's own model wrongly depends on
    assert ours.score(new) == pytest.approx(model.score(new))
    assert ours.get_covariance() == pytest.approx(model.get_covariance())
    assert ours.get_precision() == pytest.approx(model.get_precision())
    assert ours.whiten is whiten


def test_the_whole_model_is_the_sample_covariance():
    data = np.random.default_rng(1).normal(size=(40, 3)) * [1, 5, 20]
    pca = PCA(whiten=True).fit(data)
    assert pca.get_covariance() == pytest.approx(np.cov(data.T))
    assert pca.get_precision() == pytest.approx(np.linalg.inv(np.cov(data.T)))


def true_eigenvalues(data):
    with mpmath.workdps(80):
        table = mpmath.matrix(data.tolist())
        centred = table - mpmath.ones(len(data), 1) * (mpmath.ones(1, len(data)) * table) / len(
            data
        )
        values = mpmath.eigsy(centred.T * centred / (len(data) - 1), eigvals_only=True)
        return sorted(map(float, values), reverse=True)


@pytest.mark.parametrize("seed", range(24))
def test_weak_directions_keep_their_digits(seed):
    rng = np.random.default_rng(seed)
    data = rng.normal(size=(rng.choice([9, 120]), 6)) @ rng.normal(size=(6, 6))
    if seed % 2:
        data[:, 0] = data[:, 1] - data[:, 2] + 1e-6 * rng.normal(size=len(data))
    data = (data + 10.0 ** rng.integers(0, 8)) * 10.0 ** rng.integers(-6, 6, 6)
    true, count = true_eigenvalues(data), int(rng.integers(1, 6))
    pca = PCA(whiten=True)
    scores = pca.fit_transform(data)
    assert pca.explained_variance_ == pytest.approx(true, rel=1e-8, abs=0)
    assert pca.components_ @ pca.components_.T == pytest.approx(np.eye(6), abs=1e-14)
    assert np.cov(scores.T) == pytest.approx(np.eye(6), abs=1e-6)
    assert PCA(count).fit(data).noise_variance_ == pytest.approx(np.mean(true[count:]), 1e-8, 0)


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("samples", [4, 300])
def test_whitening_leaves_out_rounding_noise(samples, offset, dtype, method):
    a, b, c, new = (np.random.default_rng(samples).normal(size=(4, samples)) + offset).astype(dtype)
    data = np.column_stack([a, b, a + b, 0 * a, a * 1.8 + 32, 0 * a + 0.1, (c - offset) * 1e-2])
    data = np.vstack([data, data[:1]])
    pca = PCA(whiten=True, method=method)
    scores = pca.fit_transform(data)
    assert scores[:, :3].std(axis=0, ddof=1) == pytest.approx(1, rel=1e-3)
    assert not scores[:, 3:].any()
    assert not pca.transform(np.outer(new, np.arange(7)))[:, 3:].any()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_noise_that_scaling_has_magnified(dtype):
    celsius = np.random.default_rng(0).normal(15, 5, 200).astype(dtype)
    model = make_pipeline(StandardScaler(), PCA(whiten=True))
    scores = model.fit_transform(np.column_stack([celsius, celsius + 273.15]))
    assert scores.any(axis=0).tolist() == [True, False]


def test_whole_numbers_have_no_noise():
    start, lasting = np.random.default_rng(0).integers(0, [10**15, 10**3], (200, 2)).T
    scores = PCA(whiten=True).fit_transform(np.column_stack([start, start + lasting, lasting * 0]))
    assert scores.std(axis=0, ddof=1) == pytest.approx([1, 1, 0], rel=1e-3)


def test_a_fraction_must_be_exceeded():
    assert PCA(0.8, method="exact").fit(FOUR).n_components_ == 2
    assert PCA(0.7999999999999999, method="exact").fit(FOUR).n_components_ == 1
    assert PCA(0.79999).fit(FOUR).solution_.k == 1
    with pytest.warns(UserWarning, match="too close to call"):
        assert PCA(0.8).fit(FOUR).n_components_ == 2


@pytest.mark.parametrize("method", ["auto", "exact"])
def test_the_ends_of_the_range_of_counts(method):
    for data in (FOUR, FOUR.T):
        assert PCA(0, method=method).fit_transform(data).shape == (len(data), 0)
        with pytest.raises(ValueError, match="must be between 0 and"):
            PCA(3, method=method).fit(data)


@pytest.mark.parametrize(
    "bad",
    [
        *({"n_components": count} for count in (-1, 1.0, 1.5, "all")),
        {"whiten": "no"},
        {"copy": None},
        {"svd_solver": "fast"},
        {"tol": -1},
        {"random_state": "x"},
        {"method": "quick"},
    ],
)
def test_parameters_are_validated(bad):
    for fit in (PCA(**bad).fit, PCA(**bad).fit_transform):
        with pytest.raises(ValueError, match=f"The '{next(iter(bad))}' parameter of PCA must be"):
            fit(FOUR)


@pytest.mark.parametrize(
    ("data", "message"),
    [(FOUR * 0 + 0.1, "same point"), (FOUR * 5e307, "very much"), (FOUR * 1e-200, "very little")],
)
def test_data_that_floats_cannot_fit(data, message):
    with pytest.raises(exactpca.InputError, match=message):
        PCA().fit(data)


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize("offset", [1e15, 2**62 + 1, -(2**62), np.uint64(2**63 + 5)])
def test_scores_far_from_zero(offset, method):
    data = np.array([[0], [1], [1]], dtype=np.asarray(offset).dtype) + offset
    pca = PCA(method=method)
    for scores in (pca.fit_transform(data), pca.transform(data)):
        assert scores[:, 0] == pytest.approx([-2 / 3, 1 / 3, 1 / 3], rel=1e-12)


@pytest.mark.parametrize("method", ["exact", "float"])
def test_offsets(method):
    pca = PCA(method=method).fit(np.tile(FOUR, (5, 1)) + 1e8)
    assert pca.explained_variance_ == pytest.approx([40 / 19, 10 / 19], rel=1e-14)
    points = np.array([[10001, 10000], [10000, 10001]], dtype=np.float32)
    scores = PCA(1, method=method).fit_transform(points)
    assert scores.dtype == np.float32
    assert scores[:, 0] == pytest.approx([0.5**0.5, -(0.5**0.5)])


def test_names_and_pipelines():
    data, target = datasets.load_iris(return_X_y=True, as_frame=True)
    model = make_pipeline(StandardScaler(), PCA(2), LogisticRegression())
    model.set_output(transform="pandas").fit(data, target)
    assert model.score(data, target) > 0.9
    assert model[1].solution_.features == tuple(data.columns)
    scores = model[:2].transform(data)
    assert isinstance(scores, pd.DataFrame)
    assert list(scores.columns) == ["pca0", "pca1"]


@pytest.mark.parametrize("method", ["auto", "exact", "float"])
@pytest.mark.parametrize("container", [np.asarray, lambda a: pd.DataFrame(a, copy=False)])
def test_the_solution_is_that_of_the_fit(container, method):
    data = FOUR.astype(float)
    pca = PCA(1, copy=False, method=method).fit(container(data))
    data *= 10
    pca.set_params(n_components=2, method="float")
    pca.components_[:] = pca.mean_[:] = 0
    for solution in (copy.deepcopy(pca).solution_, pca.solution_):
        assert (solution.k, solution.method) == (1, "float" if method == "float" else "exact")
        assert solution.to_numpy().scores[:, 0] == pytest.approx(np.array([1, -1, 1, -1]) * 2**0.5)
    assert pca.fit(data).solution_.to_numpy().eigenvalues[0] == pytest.approx(800 / 3)


def test_the_solution_keeps_every_column():
    data = pd.DataFrame({"id": range(1, 31), "x": np.arange(30) ** 2 % 7})
    assert PCA().fit(data).solution_.features == ("id", "x")


def joblib_dumps(value):
    joblib.dump(value, buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize("dumps", [pickle.dumps, joblib_dumps, cloudpickle.dumps])
def test_a_pickle_holds_no_training_data(dumps, method):
    data = np.random.default_rng(0).normal(size=(2000, 3))
    model = make_pipeline(PCA(2, whiten=True, method=method)).fit(data)
    before = dumps(model)
    assert model[0].solution_.k == 2
    for stored in (before, dumps(model)):
        assert len(stored) < 2500
        assert not any(cell.tobytes() in stored for cell in data.ravel())
    loaded = joblib.load(io.BytesIO(stored))
    assert loaded.transform(data).tolist() == model.transform(data).tolist()
    with pytest.raises(exactpca.InputError, match="left out when an estimator is pickled"):
        _ = loaded[0].solution_
    assert "solution_" not in dict(inspect.getmembers(loaded[0]))
    assert loaded.fit(FOUR)[0].solution_.eigenvalues[0] == sympy.Rational(8, 3)


def test_the_recipe_for_standard_scaler():
    data = datasets.load_wine().data
    theirs = decomposition.PCA(svd_solver="full").fit(
        scaled := StandardScaler().fit_transform(data)
    )
    ours = exactpca.solve(data, standardize=True, std_divisor="n").to_numpy()
    assert ours.eigenvalues == pytest.approx(theirs.explained_variance_)
    assert ours.scores == pytest.approx(theirs.transform(scaled))
