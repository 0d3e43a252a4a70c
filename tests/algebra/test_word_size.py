"""The path of a 32-bit platform, such as WebAssembly."""

import random

import flint
import pytest
import sympy

from exactpca.algebra import heavy, pencil


@pytest.mark.parametrize("bits", [32, 64])
def test_every_modulus_fits_a_word(monkeypatch, bits):
    if bits > pencil.WORD_BITS:
        pytest.skip("this platform's words are shorter")
    moduli = []

    def recorded(*arguments):
        moduli.append(arguments[-1])
        return flint.nmod_mat(*arguments)

    monkeypatch.setattr(pencil, "WORD_BITS", bits)
    monkeypatch.setattr(heavy, "nmod_mat", recorded)
    draw = random.Random(bits)
    half = sympy.Matrix(5, 5, lambda *_: draw.randrange(-(10**20), 10**20))
    matrix = half + half.T
    # The first prime divides a weight, and so cannot be used.
    weights = [sympy.prevprime(2 ** (bits - 2)), 3, 10**30, 7, 1]
    found = pencil.Pencil(
        flint.fmpq_mat(5, 5, list(map(int, matrix))), list(map(flint.fmpq, weights))
    ).polynomial
    true = (sympy.diag(*weights).inv() * matrix).charpoly() * sympy.prod(weights)
    assert list(map(int, found.coeffs()[::-1])) == true.all_coeffs()
    assert {modulus.bit_length() for modulus in moduli} == {bits - 2}
