"""Numbers that no double can hold, in the work and in the data."""

import re

import pytest

from exactpca import check

FOUR_POINTS = "2,0; 0,2; 3,1; 1,3"
RIGHT = {
    "mean": "1.50#, 1.50#",
    "covariance": "1.667@, -1.000@; -1.000@, 1.667@",
    "eigenvalues": "0.667@, 2.667@",
    "eigenvectors": "1, 1; 1, -1",
    "scores": "-1.414#; 1.414#; -1.414#; 1.414#",
}
EXTREMES = [
    "1" * 310 + ".5",
    "0." + "7" * 310,
    "0." + "0" * 400 + "1",
    "7" * 1999 + ".5",
    "1" * 999 + ".5e1000",
    "1.5e-1000",
    "1.23456789012345678901234567e-400",
    "1.5*10^5000",
]


def written(power, **changes):
    text = "\n".join(f"{name} = {value}" for name, value in (RIGHT | changes).items())
    return text.replace("#", f"e{power}").replace("@", f"e{2 * power}")


@pytest.mark.parametrize("power", [0, 160, 400, -170, -400])
def test_the_verdicts_are_the_same_in_any_unit(power):
    data = re.sub(r"\d", rf"\g<0>e{power}", FOUR_POINTS)
    assert check(data, written(power)).verdict == "correct"
    report = check(data, written(power, eigenvalues="2.767@, 0.667@", eigenvectors="1, -1; 1, 1"))
    assert report.first_mistake == "eigenvalues"
    numbered = f"λ1 = 0.667e{2 * power}\nλ2 = 2.667e{2 * power}\nv1 = (1, 1)\nv2 = (1, -1)"
    assert check(data, numbered).verdict == "correct"


@pytest.mark.parametrize("number", EXTREMES, ids=lambda text: f"{text[:4]}…{text[-6:]}")
@pytest.mark.parametrize("quantity", ["mean", "covariance", "eigenvalues", "scores"])
def test_an_extreme_number_is_a_mistake_like_any_other(quantity, number):
    spoilt = re.sub(r"^[^,;]+", number, RIGHT[quantity])
    report = check(FOUR_POINTS, written(0, **{quantity: spoilt}))
    assert report.first_mistake == quantity
    assert f"First mistake: {quantity}" in report.to_text()


@pytest.mark.parametrize("number", EXTREMES[:3], ids=["huge", "long", "tiny"])
def test_an_extreme_number_in_the_data(number):
    report = check(f"{number},0; 0,2; 3,1; 1,3", "eigenvalues = 9.99, 0.11")
    assert report.first_mistake == "eigenvalues"


def test_a_long_decimal_is_right_to_its_last_place():
    assert check(FOUR_POINTS, f"eigenvalues = 2.{'6' * 309}7, 2/3").verdict == "correct"
    assert check(FOUR_POINTS, f"eigenvalues = 2.{'6' * 309}1, 2/3").verdict == "mistake"


@pytest.mark.parametrize("bound", ["1" * 310, "1e400"], ids=["digits", "exponent"])
def test_a_parameter_beyond_the_range_of_doubles(bound):
    options = {"given": "covariance", "assume": f"a > {bound}"}
    assert check("2a,a; a,2a", "eigenvalues = 3a, a", **options).verdict == "correct"
    assert check("2a,a; a,2a", "eigenvalues = 4a, a", **options).verdict == "mistake"
