"""The folder for a whole class: what each student gets, and apart from it what the marker needs."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.api.class_files import RECORD, is_blank, next_store, own_files
from exactpca.api.class_record import class_text, sheet_code
from exactpca.api.class_update import Update, updated
from exactpca.api.exercises import Exercise, Exercises, Order, exercises_of, fresh_exercises
from exactpca.api.stored_class import StoredClass, read_stored
from exactpca.api.work_files import handed_in
from exactpca.checking.template import template
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.errors import InputError, OutputError
from exactpca.exercises.question import mark_scheme
from exactpca.exercises.roster import Student
from exactpca.progress import progress
from exactpca.reading.problem import require_choice
from exactpca.render.files import expanded
from exactpca.render.folders import SUFFIXES, write_folder

_SOLVE_OPTIONS = ("divisor", "standardize", "given", "sign")
Contents = dict[str, str | Document | None]  # None takes a file away


class Saved(NamedTuple):
    exercises: Exercises
    before: StoredClass | None = None
    changed: tuple[str, ...] = ()  # the settings that made it another question
    store: Path | None = None  # where the files that were replaced are kept


def _seated(exercises: Exercises) -> Iterator[tuple[Student, Exercise]]:
    return ((each.student, each) for each in exercises if each.student)


def _entry(student: Student, exercise: Exercise) -> dict[str, Any]:
    point = exercise.new_point
    return {
        "name": student.name,
        "id": student.id,
        **({"code": student.entry.code} if student.entry.code else {}),
        "data": exercise.data,
        "options": {} if point is None else {"project": [point]},
    }


def _style(exercises: Exercises, knows_digits: bool) -> dict[str, Any]:
    usual = asdict(Style()) | ({"digits": None} if knows_digits else {})
    return {name: value for name, value in asdict(exercises._style).items() if value != usual[name]}


def _new_record(exercises: Exercises, format: str) -> dict[str, Any]:
    options = {name: value for name, value in exercises.options.items() if name in _SOLVE_OPTIONS}
    digits = exercises._style.digits
    return {
        "generate": {"seed": exercises.seed, **exercises.options},
        "format": format,
        "style": _style(exercises, knows_digits=True),
        "options": {**options, "k": exercises[0]._tasks[0].analysis.k},
        "digits": digits,
        "marks": mark_scheme(exercises[0]._tasks[0]),
        "students": [_entry(*seat) for seat in _seated(exercises)],
    }


def _continued_record(stored: StoredClass, exercises: Exercises, format: str) -> dict[str, Any]:
    """Whatever the lecturer has edited stays as it is."""
    known = dict(zip(stored.tables, stored.record["students"], strict=True))
    present = []
    for student, exercise in _seated(exercises):
        entry = _entry(student, exercise)
        kept = known.pop(student.id, {})
        present.append(entry | {n: v for n, v in kept.items() if n not in ("name", "code", "left")})
    students = present + [entry | {"left": True} for entry in known.values()]
    style = _style(exercises, "digits" in {**stored.settings, **exercises._order.settings})
    rest = {name: value for name, value in stored.record.items() if name != "students"}
    return rest | {"format": format, "style": style, "students": students}


def _own_contents(own: str, exercise: Exercise, record: Mapping[str, Any]) -> Contents:
    files = own_files(own, SUFFIXES[record["format"]])
    labels = {"exercise": own, "sheet": sheet_code(exercise.data)}
    problem = exercise._tasks[0].analysis.problem
    return {
        files.data: exercise.to_csv(),
        files.sheet: exercise.question().document(),
        files.work: template(problem, record["marks"], labels, record.get("digits")),
        files.key: exercise.document(),
    }


def _all_contents(exercises: Exercises, record: Mapping[str, Any]) -> Contents:
    contents: Contents = {}
    for student, exercise in progress(_seated(exercises), "Writing sheets", len(exercises)):
        contents |= _own_contents(student.id, exercise, record)
    contents[f"all-sheets{SUFFIXES[record['format']]}"] = exercises.question().document()
    return contents | {RECORD: class_text(record)}


def _for_another_question(stored: StoredClass, update: Update, format: str) -> Contents:
    exercises = update.exercises
    record = _new_record(exercises, format)
    (sample,) = exercises_of(update.before, [(1, None)], exercises._order)
    if mark_scheme(sample._tasks[0]) == record["marks"]:
        record["marks"] = stored.record["marks"]
    contents = _all_contents(exercises, record)
    # No sheet or key of the former question may stay, in any format, to be handed out by mistake.
    stale = [f"all-sheets{suffix}" for suffix in SUFFIXES.values()]
    stale += [
        name for own in stored.tables for s in SUFFIXES.values() for name in own_files(own, s)
    ]
    return {name: None for name in stale if name not in contents} | contents


def _for_the_same_question(
    folder: Path, stored: StoredClass, update: Update, format: str
) -> Contents:
    """Only what is new, missing or out of date, since the lecturer may have edited the rest."""
    exercises, names = update.exercises, stored.names
    record, suffix = _continued_record(stored, exercises, format), SUFFIXES[format]
    now = [(student.id, student.name) for student, _ in _seated(exercises)]
    # The first release recorded no style, so with a late student a style is taken to be repeated.
    is_repeat = "style" not in stored.record and any(own not in names for own, _ in now)
    is_restyled = exercises._style != update.before.style and not is_repeat
    contents: Contents = {}
    for student, exercise in progress(_seated(exercises), "Writing sheets", len(exercises)):
        files = own_files(student.id, suffix)
        due = {name for name in files if student.id not in names or not (folder / name).exists()}
        if is_restyled or format != stored.format or names.get(student.id) != student.name:
            due |= {files.sheet, files.key}
        if due:
            own = _own_contents(student.id, exercise, record)
            contents |= {name: content for name, content in own.items() if name in due}
    printed = f"all-sheets{suffix}"
    is_same_class = now == [(each.id, each.name) for each in stored.present]
    is_current = is_same_class and not any(name.startswith("keys/") for name in contents)
    if not (is_current and (folder / printed).exists()):
        contents[printed] = exercises.question().document()
    return contents | ({} if record == stored.record else {RECORD: class_text(record)})


def _write(folder: Path, contents: Contents, saved: Saved, format: str, overwrite: bool) -> Saved:
    for name in contents:
        saved.exercises._inputs.protect(folder / name)
    for student, _ in _seated(saved.exercises):
        name = own_files(student.id, "").work
        is_replaced = name in contents and (folder / name).is_file()
        if is_replaced and not is_blank(handed_in(folder / name, 1)):
            raise OutputError(f"{folder / name} holds work. Choose another folder, or move it.")
    store = folder / next_store(folder)
    write_folder(folder, contents, format, overwrite, store)
    return saved._replace(store=store if store.exists() else None)


def save_class(
    order: Order,
    folder: str | os.PathLike[str],
    format: str | None,
    overwrite: bool,
    made: Exercises | None = None,
) -> Saved:
    """`made` has the order's exercises for an empty folder, if they are at hand."""
    if format is not None:
        require_choice("The format of a class's sheets", format, tuple(SUFFIXES))
    folder = expanded(folder)
    if os.path.lexists(folder / RECORD):
        if not overwrite:
            raise OutputError(
                f"{folder} already holds a class. Nothing was written. Choose another folder, or "
                "add --overwrite to bring it up to date, which keeps exercises, work and marks."
            )
        stored = read_stored(folder)
        update, format = updated(folder, stored, order), format or stored.format
        if update.changed:
            contents = _for_another_question(stored, update, format)
        else:
            contents = _for_the_same_question(folder, stored, update, format)
        return _write(
            folder, contents, Saved(update.exercises, stored, update.changed), format, True
        )
    if not order.entries:
        raise InputError("A new class folder needs students: give generate a roster.")
    if overwrite and "seed" not in order.settings and any(folder.glob("students/*/*-data.csv")):
        raise OutputError(
            f"{folder} holds exercises, but no {RECORD} to say whose they are. "
            "Give the --seed that is on their keys, or choose another folder."
        )
    exercises, format = made or fresh_exercises(order), format or "latex"
    contents = _all_contents(exercises, _new_record(exercises, format))
    return _write(folder, contents, Saved(exercises), format, overwrite)
