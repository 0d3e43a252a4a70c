"""Returned work files, each marked against its student's own variant in a class folder."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from filecmp import cmp
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.api.class_files import FOR_LECTURER, HANDOUT, is_blank, labelled
from exactpca.api.class_record import read_class, sheet_code
from exactpca.api.options import build_problem
from exactpca.api.work_files import HandedIn, handed_in
from exactpca.checking.borrowing import Variants, fits_nothing, true_share
from exactpca.checking.classroom import Gradebook, Result
from exactpca.checking.marker import Followed, Marker, Rules
from exactpca.checking.owners import Claim, Owners
from exactpca.checking.statements import Script
from exactpca.errors import InputError
from exactpca.progress import progress


class _Candidate(NamedTuple):
    """A file of a student's that holds work."""

    name: str
    script: Script
    followed: Followed
    doubts: tuple[str, ...]


class _Class:
    def __init__(self, folder: Path, rules: Rules) -> None:
        self.folder, self.record = folder.resolve(), read_class(folder)
        self.students = students = self.record.students
        self.rules = (
            rules if rules.digits is not None else replace(rules, digits=self.record.digits)
        )
        self.marker = cache(self._marker)
        self.variants = Variants(students, self.marker)
        self.codes = {sheet_code(each.data) for each in students.values()}

    def _marker(self, own: str) -> Marker:
        _, data, options = self.students[own]
        if options.get("standardize") and options.get("divisor") in ("n", "n-1"):
            options = {"std_divisor": options["divisor"], **options}  # as the sheet says
        rules = replace(self.rules, divisor_stated="divisor" in options)
        return Marker(build_problem(data, options), rules)

    def _place_of(self, path: Path) -> str:
        """Where a file stands in the class folder, as work may be returned into it."""
        path = path.resolve()
        return path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else ""

    def is_handout(self, file: HandedIn) -> bool:
        """Whether it is one of the class folder's own files, or an unchanged copy of one."""
        if file.path is None:
            return False
        place = self._place_of(file.path)
        if FOR_LECTURER.fullmatch(place) or (place and is_blank(file)):
            return True
        if handout := HANDOUT.fullmatch(file.path.name):
            with suppress(OSError):
                return cmp(file.path, self.folder / "students" / handout[1] / handout[0], False)
        return False

    def _candidate(self, own: str, file: HandedIn, claim: Claim) -> _Candidate:
        if isinstance(file.script, InputError):
            raise file.script
        followed, doubts = self.marker(own).read(file.script), []
        if claim.other:
            other = self.students[claim.other].name
            doubts.append(f"{file.name} has this student's name, but the exercise line of {other}.")
        codes = (code for code in labelled(file, "sheet") if re.fullmatch("[A-Z]{6}", code))
        if any(code not in self.codes for code in codes):
            if true_share(followed) < 1 / 2:
                raise InputError(f"{file.name} is work on a sheet of another class or week.")
            doubts.append(f"{file.name} is the work file of another class or week.")
        return _Candidate(file.name, file.script, followed, tuple(doubts))

    def result(self, own: str, files: Sequence[tuple[HandedIn, Claim]]) -> Result:
        marker, name, found, faults = self.marker(own), self.students[own].name, [], []
        for file, claim in files:
            try:
                found.append(self._candidate(own, file, claim))
            except InputError as error:
                faults.append(str(error))
        # A file with work in it, and no doubt about it, is not put aside for any other.
        found.sort(key=lambda each: (not each.followed.entries, bool(each.doubts)))
        if not found:
            return Result(name, own, error=" ".join(faults))
        first, *rest = found
        for other in rest:
            is_rival = other.followed.entries and bool(other.doubts) == bool(first.doubts)
            if is_rival and other.script.statements != first.script.statements:
                clash = f"More than one file came back: {first.name} and {other.name}. Keep one."
                return Result(name, own, error=clash, flags=tuple(faults))
            faults.append(" ".join([*other.doubts, f"{first.name} is marked, not {other.name}."]))
        flags = [*first.doubts, *faults]
        source = self.variants.source(first.script, first.followed)
        borrowed = source.quantities if source else None
        if fits_nothing(first.followed) and not (source and source.is_from_start):
            flags.append("Hardly a number fits the table. It may be for another class or week.")
            borrowed = borrowed or frozenset()
        elif source:
            flags.append(f"The work fits the exercise of {self.students[source.id].name}.")
        return Result(name, own, marker.written_up(first.followed), None, tuple(flags), borrowed)


def mark_class(
    folder: Path, sources: Sequence[object], options: Mapping[str, Any], rules: Rules
) -> Gradebook:
    group = _Class(folder, rules)
    if extra := [
        name
        for name, value in options.items()
        if value not in (False, ()) and (name, value) != ("center", True)
    ]:
        raise InputError(f"A class folder holds its own options, so leave out {extra[0]}.")
    handed = (handed_in(source, place) for place, source in enumerate(sources, 1))
    files = [file for file in handed if not group.is_handout(file)]
    if all(map(is_blank, files)):
        raise InputError("There is nothing to check: every work file is blank.")
    owners = Owners({own: each.name for own, each in group.students.items()})
    claims = owners.claims([(file.path, labelled(file, "exercise")) for file in files])
    returned, asides, strays = defaultdict(list), defaultdict(list), []
    for file, claim in zip(files, claims, strict=True):
        if claim.owner and is_blank(file):
            asides[claim.owner].append(f"{file.name} is blank.")
        elif claim.owner:
            returned[claim.owner].append((file, claim))
            if claim.other:
                remark = f"{file.name} has this student's exercise line, and another's name."
                asides[claim.other].append(remark)
        else:
            fault = f"{file.script} " if isinstance(file.script, InputError) else ""
            error = f"{fault}{file.name} has no owner: {claim.obstacle}."
            strays.append(Result(file.name, None, error=error))
    results = []
    for own, student in progress(group.students.items(), "Marking"):
        if own in group.record.left and not returned[own]:
            continue
        result = group.result(own, returned[own]) if returned[own] else Result(student.name, own)
        results.append(
            result if result.marked else replace(result, flags=(*result.flags, *asides[own]))
        )
    return Gradebook((*results, *strays), group.record.marks)
