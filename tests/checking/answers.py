"""Bare answers made with NumPy: right ones, ones that are off, and ones with a known cause."""

from random import Random

import numpy as np

from tests.checking.person import SHARES, VECTORS, distance, random_table


def solved(table, standardize, places=None):
    """Every step, with the divisor n − 1. With `places`, each is rounded and carried on."""

    def kept(values):
        return np.atleast_2d(values if places is None else np.round(values, places))

    steps = {"mean": kept(table.mean(axis=0))}
    points = steps["centered"] = kept(table - steps["mean"])
    std = 1
    if standardize:
        std = steps["std"] = kept(np.sqrt((points**2).sum(axis=0) / (len(table) - 1)))
        points = steps["standardized"] = kept(points / std)
    matrix = steps["covariance"] = kept(points.T @ points / (len(table) - 1))
    values, vectors = np.linalg.eigh(matrix)
    values, vectors = kept(values[::-1]), vectors.T[::-1]
    units, shares = kept(vectors[:1]), kept(values / values.sum())
    scores = kept(points @ units.T)
    return steps | {
        "charpoly": kept(np.poly(matrix)),
        "eigenvalues": values,
        "eigenvectors": kept(vectors[:1] / abs(vectors[0]).max()),
        "components": units,
        "total_variance": kept(np.trace(matrix)),
        "explained_variance_ratio": shares,
        "cumulative_variance_ratio": np.minimum(kept(np.cumsum(values) / values.sum()), 1),
        "scores": scores,
        "reconstruction": kept(steps["mean"] + scores @ units * std),
    }


def typed(name, values, places):
    rows = "; ".join(", ".join(f"{x:.{places}f}" for x in row) for row in np.atleast_2d(values))
    return f"{'v1' if name == 'eigenvectors' else name} {'=' if places else '≈'} {rows}"


def _problem(random):
    table, standardize = random_table(random), random.random() < 0.4
    return table, {"standardize": standardize, "divisor": "n-1", "k": 1}


def from_two_places(seed):
    """One answer, from working in which every step was rounded to two places."""
    random = Random(seed)
    table, options = _problem(random)
    name, values = random.choice(list(solved(table, options["standardize"], 2).items()))
    return table, options, typed(name, values, 2)


def properly_rounded(seed):
    random = Random(seed)
    table, options = _problem(random)
    name, values = random.choice(list(solved(table, options["standardize"]).items()))
    return table, options, typed(name, values, random.choice([1, 1, 2, 3, 4, 8]))


def a_tenth_off(seed):
    """One answer that is off by a tenth of its scale or a little more, at 0 to 6 places."""
    random = Random(seed)
    while True:
        table, options = _problem(random)
        steps = solved(table, options["standardize"])
        name, true = random.choice(list(steps.items()))
        if np.isclose(*steps["eigenvalues"][0, :2]):  # then any direction is PC1
            continue
        if options["standardize"]:
            options["std_divisor"] = "n-1"
        places, step = random.choice([0, 1, 1, 1, 2, 2, 3, 4, 6]), np.zeros(true.shape)
        for _ in range(random.choice([1, 1, 2, true.size])):
            step.flat[random.randrange(name == "charpoly", true.size)] = random.uniform(-1, 1)
        step *= random.uniform(0.1, 0.16) / (distance(name, true + step / 100, true, table) or 1)
        scale = random.choice([0.1, 0.3, 1, 1, 5]) if name == "eigenvectors" else 1
        values = np.round((true + step / 100) * scale, places)
        if name == "eigenvalues":
            values = -np.sort(-values)
        # So few places can leave the true value itself, rounded, a tenth off.
        is_true = name not in VECTORS and np.any(
            [abs(values - sign * true).max() <= 0.5001 * 10.0**-places for sign in (1, -1)]
        )
        if values.any() and not is_true and distance(name, values, true, table) >= 0.1:
            return table, options, typed(name, values, places)


def with_a_cause(seed):
    """An answer to four places, and the code of what went wrong in it."""
    random = Random(seed)
    while True:
        table, options = _problem(random)
        code, name, values, true = _spoilt(random, table, options)
        if values is not None and distance(name, values, true, table) > 0.1:
            return table, options | {"k": None}, typed(name, values, 4), code


def _spoilt(random, table, options):
    size, steps = table.shape[1], solved(table, options["standardize"])
    points = steps.get("standardized", steps["centered"])
    values, columns = np.linalg.eigh(steps["covariance"])
    values, units = values[::-1], columns.T[::-1]
    code = random.choice(
        ["rows-sorted", "transposed-matrix", "share-of-kept", "same-direction", "lost-minus-sign"]
    )
    if code == "transposed-matrix":
        if size == 2 and options["standardize"]:  # at 45° it only puts the smallest first
            return code, "scores", None, None
        return code, "scores", points @ units, points @ units.T
    if code == "share-of-kept":
        kept = values[: random.randint(1, size - 1)]
        return code, SHARES[0], kept / kept.sum(), kept / values.sum()
    spoilt = units.copy()
    if code == "rows-sorted":
        spoilt = columns[::-1] if random.random() < 0.5 else columns[::-1].T
        if distance("components", spoilt.T, units, table) < 0.1:
            spoilt = None  # it is right, with a vector in each column
    elif code == "same-direction":
        spoilt, units = np.array([units[0], -units[0]]), units[:2]
    else:
        units = units * np.sign(units[:, :1])
        spoilt, negative = units.copy(), np.argwhere(units < 0).tolist()
        spoilt[tuple(random.choice(negative or [(0, 0)]))] *= -1 if negative else 1
        if distance("components", spoilt.T, units, table) < 0.1:
            spoilt = None
    return code, "components", spoilt, units
