"""On a 32-bit platform NumPy's default integer has 32 bits."""

from types import SimpleNamespace

import numpy as np

from exactpca import solve
from exactpca.reading import source
from exactpca.reading.large import chunks


class Short(np.ndarray):
    def __add__(self, other):
        return super().__add__(np.asarray(other, np.int32))


def test_a_wide_file_is_read_with_short_default_integers(tmp_path, monkeypatch):
    def arange(count, dtype=np.int32):
        return np.arange(count, dtype=dtype).view(Short)

    data = np.random.default_rng(0).integers(0, 1000, (200, 130))
    np.savetxt(path := tmp_path / "wide.csv", data, "%d", ",")
    monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0)
    monkeypatch.setattr(chunks, "np", SimpleNamespace(**vars(np) | {"arange": arange}))
    assert np.allclose(solve(path, method="float").to_numpy().mean, data.mean(axis=0))
