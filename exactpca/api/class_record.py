"""`keys/class.json`: all that marking needs, so that it never depends on generating again."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.api.class_files import RECORD
from exactpca.checking.quantities import chosen
from exactpca.errors import InputError
from exactpca.reading.text import read_text

FORMAT_VERSION = 1


class Variant(NamedTuple):
    """One student's exercise."""

    name: str
    data: list[Any]
    options: dict[str, Any]


class ClassRecord(NamedTuple):
    marks: dict[str, float]
    digits: int | None  # the decimal places that the sheets demand, where that was recorded
    students: dict[str, Variant]  # by id
    left: frozenset[str]  # the ids of those who are no longer on the roster


def sheet_code(data: object) -> str:
    """Tells one week's work file from another's. It is made from the table, so it is no secret."""
    digest = sha256(json.dumps(data).encode()).digest()
    return "".join("BCDFGHJKLMNPQRSTVWXZ"[byte % 20] for byte in digest[:6])


def class_text(record: Mapping[str, Any]) -> str:
    text = json.dumps({"format_version": FORMAT_VERSION, **record}, ensure_ascii=False)
    return text.replace('{"name": ', '\n {"name": ') + "\n"


@contextmanager
def opened(folder: Path) -> Iterator[dict[str, Any]]:
    """The record. Whatever is amiss in it becomes one message."""
    path = folder / RECORD
    if not path.is_file():
        raise InputError(
            f"{folder} has no {RECORD}, so it is not a class folder of generate --roster."
        )
    try:
        record = json.loads(read_text(path, "utf-8"))
        if (version := record["format_version"]) <= FORMAT_VERSION:
            yield record
            return
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is damaged ({type(error).__name__}: {error}).") from None
    raise InputError(f"{path} has format {version}, which needs a later release of exactpca.")


def for_marking(record: Mapping[str, Any]) -> ClassRecord:
    digits, entries = record.get("digits"), {str(e["id"]).lower(): e for e in record["students"]}
    return ClassRecord(
        {chosen([name])[0]: float(n) for name, n in dict(record["marks"]).items()},
        None if digits is None else int(digits),
        {
            own: Variant(str(each["name"]), list(each["data"]), record["options"] | each["options"])
            for own, each in entries.items()
        },
        frozenset(own for own, each in entries.items() if each.get("left")),
    )


def read_class(folder: Path) -> ClassRecord:
    with opened(folder) as record:
        return for_marking(record)
