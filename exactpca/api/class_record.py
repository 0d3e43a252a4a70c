"""`keys/class.json`: all that marking needs, so that it never depends on generating again."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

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


def sheet_code(data: object) -> str:
    """Tells one week's work file from another's. It is made from the table, so it is no secret."""
    digest = sha256(json.dumps(data).encode()).digest()
    return "".join("BCDFGHJKLMNPQRSTVWXZ"[byte % 20] for byte in digest[:6])


def class_text(record: Mapping[str, Any]) -> str:
    text = json.dumps({"format_version": FORMAT_VERSION, **record}, ensure_ascii=False)
    return text.replace('{"name": ', '\n {"name": ') + "\n"


def read_class(folder: Path) -> ClassRecord:
    path = folder / "keys" / "class.json"
    if not path.is_file():
        raise InputError(
            f"{folder} has no keys/class.json, so it is not a class folder of generate --roster."
        )
    try:
        record = json.loads(read_text(path, "utf-8"))
        if (version := record["format_version"]) <= FORMAT_VERSION:
            digits = record.get("digits")
            return ClassRecord(
                {chosen([name])[0]: float(n) for name, n in dict(record["marks"]).items()},
                None if digits is None else int(digits),
                {
                    str(each["id"]).lower(): Variant(
                        str(each["name"]), list(each["data"]), record["options"] | each["options"]
                    )
                    for each in record["students"]
                },
            )
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(f"{path} is damaged ({type(error).__name__}: {error}).") from None
    raise InputError(f"{path} has format {version}, which needs a later release of exactpca.")
