"""Students' work files for a generated exercise, worked out with NumPy."""

import numpy as np


def steps(data, matrix=None, mean=None):
    """The answers to the usual parts. Any `matrix` or `mean` is taken up and followed through."""
    table = np.array(data, dtype=float)
    mean = table.mean(axis=0) if mean is None else np.array(mean, dtype=float)
    centred = table - mean
    matrix = centred.T @ centred / (len(table) - 1) if matrix is None else np.array(matrix, float)
    values, columns = np.linalg.eigh(matrix)
    values, units = values[::-1], columns.T[::-1].copy()
    return {
        "mean": mean,
        "covariance": matrix,
        "charpoly": np.poly(matrix),
        "eigenvalues": values,
        "components": units,
        "explained_variance_ratio": values / values.sum(),
        "scores": centred @ units[:1].T,
    }


def work(answers, exercise=None, places=4):
    lines = [f"exercise = {exercise}"] if exercise else []
    for name, values in answers.items():
        rows = (", ".join(f"{x:.{places}f}" for x in row) for row in np.atleast_2d(values))
        lines.append(f"{name} = {'; '.join(rows)}")
    return "\n".join(lines) + "\n"
