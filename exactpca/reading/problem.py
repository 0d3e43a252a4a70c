"""A question: the table, the conventions it is to be solved under, and what is asked."""

from dataclasses import dataclass
from typing import Literal

from flint import fmpq

from exactpca.errors import InputError
from exactpca.reading.last_digits import evened
from exactpca.reading.table import Table

# Up to here a table with more features than samples is still solved and listed in full.
WIDE_ABOVE = 100


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        allowed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise InputError(f"{name} must be one of {allowed}, not {value!r}.")


@dataclass(frozen=True, kw_only=True)
class Convention:
    divisor: str = "n-1"
    standardize: bool = False
    std_divisor: str | None = None  # None: the same as the divisor
    center: bool = True
    given: str | None = None
    sign: str | None = None  # None: no rule was asked for

    def __post_init__(self) -> None:
        require_choice("divisor", self.divisor, ("n-1", "n", "1"))
        require_choice("std_divisor", self.std_divisor, (None, "n-1", "n"))
        require_choice("given", self.given, (None, "covariance", "correlation"))
        require_choice("sign", self.sign, (None, "largest", "first", "last"))
        if self.std_divisor and not self.standardize:
            raise InputError("--std-divisor applies to z-scores: add --standardize.")

    @property
    def sign_rule(self) -> str:
        return self.sign or "largest"

    @property
    def inner_divisor(self) -> str:
        return self.std_divisor or self.divisor


@dataclass(frozen=True)
class Problem:
    table: Table  # a given matrix is replaced by one whose last digits are evened out
    convention: Convention
    k: int | None = None
    variance: fmpq | None = None
    new_points: Table | None = None
    method: Literal["auto", "exact", "float"] = "auto"
    assumptions: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_choice("method", self.method, ("auto", "exact", "float"))
        self._check_table()
        self._check_choice()
        if self.new_points is not None and len(self.new_points.features) != self.size:
            raise InputError(
                f"The points to project have {len(self.new_points.features)} values each, "
                f"but the data has {self.size} features."
            )

    @property
    def size(self) -> int:
        """The number of features."""
        return len(self.table.features)

    @property
    def parameters(self) -> tuple[str, ...]:
        """Those of the table, then any others in the new points."""
        points = self.new_points.parameters if self.new_points else ()
        return tuple(dict.fromkeys((*self.table.parameters, *points)))

    @property
    def has_data(self) -> bool:
        return self.convention.given is None

    @property
    def is_wide(self) -> bool:
        """So many features, and so few samples, that the covariance is not built unasked."""
        return self.size > max(self.table.samples, WIDE_ABOVE)

    @property
    def listed(self) -> int:
        """How many components are reported. A wide table's others all have the eigenvalue 0."""
        return self.table.samples if self.is_wide else self.size

    def count(self, divisor: str) -> int:
        return {"n-1": self.table.samples - 1, "n": self.table.samples, "1": 1}[divisor]

    def _check_table(self) -> None:
        rows = self.table.samples
        if self.has_data:
            if rows < 2:
                raise InputError(
                    "The table has one sample, and PCA needs at least two. "
                    "If each row is a feature, add --features-in-rows."
                )
            return
        if rows != self.size:
            raise InputError(
                f"A given matrix must be square, but this one is {rows} × {self.size}."
            )
        object.__setattr__(
            self, "table", evened(self.table, self.convention.given == "correlation")
        )

    def _check_choice(self) -> None:
        if self.k is not None and self.variance is not None:
            raise InputError("Give either k or variance, not both.")
        if self.k is not None and not 1 <= self.k <= self.listed:
            raise InputError(f"k must be between 1 and {self.listed}, not {self.k}.")
        if self.variance is not None and not 0 < self.variance <= 1:
            raise InputError(
                "The variance to keep must be above 0 and at most 1: write 95% or 0.95."
            )
