"""What users may say about a table to settle how it is read."""

from dataclasses import dataclass

from exactpca.errors import InputError
from exactpca.reading.names import parameter_name


@dataclass(frozen=True, kw_only=True)
class Layout:
    given: bool = False  # the table is a covariance or correlation matrix
    samples: bool = False  # it is none, whatever it looks like
    features_in_rows: bool = False
    columns: tuple[str, ...] | None = None
    header: bool | None = None  # None: decide from the table
    labels: str | None = None  # the column, by name or number, that names the samples
    groups: str | None = None  # the column that gives their classes
    totals: bool | None = (
        None  # whether rows that look like totals are; None: decide from the table
    )
    like: tuple[str, ...] = ()  # of new points: the features of their data
    delimiter: str | None = None
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    sheet: str | None = None
    drop_incomplete: bool = False
    parameters: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal must be . or , and not {self.decimal!r}.")
        for name in self.parameters:
            try:
                parameter_name(name)
            except InputError as error:
                raise InputError(f"--parameters: {error}.") from None
