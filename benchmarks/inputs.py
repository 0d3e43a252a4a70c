"""Write the benchmark's input files into a folder: python inputs.py FOLDER SEED."""

import csv
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from checking import make_submissions
from sklearn import datasets


def write(path, rows, header=None):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows] if header else rows)


def main(folder, seed):
    rng = np.random.default_rng(seed)
    for name in ("iris", "wine", "breast_cancer", "digits"):
        bunch = getattr(datasets, f"load_{name}")()
        rows = [[f"{value:.10g}" for value in row] for row in bunch.data]
        write(folder / f"{name}.csv", rows, list(bunch.feature_names))
    for size, samples in ((2, 5), (6, 12), (50, 150), (100, 300), (10_000, 40)):
        header = [f"x{j + 1}" for j in range(size)]
        write(folder / f"{size}.csv", rng.integers(0, 100, (samples, size)).tolist(), header)
    for samples in (100_000, 1_000_000):
        table = rng.normal(size=(samples, 10)) @ rng.normal(size=(10, 10)) * 10 + 50
        frame = pd.DataFrame(table, columns=[f"x{j + 1}" for j in range(10)])
        frame.to_csv(folder / f"rows{samples}.csv", index=False, float_format="%.4f")
    header, body = (folder / "rows1000000.csv").read_bytes().split(b"\n", 1)
    with (folder / "rows10000000.csv").open("wb") as file:
        file.writelines([header + b"\n", *[body] * 10])
    for samples, size in (
        (5000, 500),
        (4000, 1000),
        (150, 4),
        (1000, 50),
        (2000, 120),
        (100_000, 20),
    ):
        table = rng.normal(size=(samples, size)) * rng.uniform(1, 5, size)
        np.save(folder / f"{samples}x{size}.npy", table)
    table = rng.normal(size=(5000, 500)) * np.geomspace(1, 1e5, 500)
    np.save(folder / "scales.npy", table)
    (folder / "class").mkdir()
    data, works = make_submissions(folder / "class", 500, seed)
    (folder / "class.txt").write_text("\n".join(map(str, [data, *works])))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
