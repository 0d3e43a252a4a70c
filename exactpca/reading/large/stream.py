"""Long delimited files, summed a chunk at a time and read again only for the rows asked for."""

from __future__ import annotations

import os
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import reduce
from itertools import groupby
from operator import add
from typing import BinaryIO, NamedTuple

import numpy as np
from flint import fmpq_mat
from numpy.typing import NDArray

from exactpca.algebra.caching import cached_property
from exactpca.progress import progress
from exactpca.reading.grid import Row
from exactpca.reading.large.arrow import numeral_limbs
from exactpca.reading.large.chunks import parse_chunk, parse_wide_chunk
from exactpca.reading.large.limbs import limb_sums
from exactpca.reading.large.outline import Outline, whole_records
from exactpca.reading.large.running import RunningSums
from exactpca.reading.notations.delimited import split_line, split_rows
from exactpca.reading.plan import Plan
from exactpca.reading.samples import row_notes, sift, with_totals_found
from exactpca.reading.scaled import floats_of, read_column, table_of
from exactpca.reading.stored import Stored
from exactpca.reading.table import Sums, Table, spread
from exactpca.reading.totals import compared

CHUNK_BYTES = 2**21
# Wider tables are solved in floating point unless asked otherwise, so their XᵀX can wait.
_SUM_AT_ONCE_UP_TO = 128


_Line = tuple[int, bytes]  # its number, and its text not yet split


class _Span(NamedTuple):
    offset: int
    size: int
    first_line: int
    lines: int


class _Chunk(NamedTuple):
    span: _Span
    samples: int
    left_out: Sequence[int]  # the places of its other rows
    is_plain: bool  # each line that is not empty is one row


class _Reading(NamedTuple):
    chunk: _Chunk
    decimals: bool
    sums: Sums | None
    floats: NDArray[np.float64] | None
    compared: Sequence[NDArray[np.float64]]  # the columns in which totals are looked for
    worded: Sequence[int] = ()
    aside: Sequence[Row] = ()


class NotRational(Exception):
    """A cell is a surd, so the file must be held in memory."""


def stream_table(stored: Stored, outline: Outline) -> Table:
    """A file with totals among its rows is read once to find them, and again without them."""
    table = StreamTable(stored, outline)
    plan = table.plan_without_totals()
    return table if plan is None else StreamTable(stored, outline._replace(plan=plan))


class StreamTable(Table):
    def __init__(self, stored: Stored, outline: Outline) -> None:
        self._stored, self._outline, self._plan = stored, outline, outline.plan
        self.features, self.has_header = self._plan.roles.names, self._plan.roles.has_header
        self._chunks: list[_Chunk] = []
        self._floats: NDArray[np.float64] | None = None
        self._recent: tuple[int, Sequence[_Line | Row]] = (-1, [])
        is_narrow = len(self.features) <= _SUM_AT_ONCE_UP_TO
        self._running, self._starts = RunningSums(), [0]
        self._worded: list[int] = []
        sums, floats, left_out = None, [], array("q")
        aside: list[Row] = []
        for reading in self._readings(sums=is_narrow):
            self._chunks.append(reading.chunk)
            before = self.samples + len(left_out)
            left_out.extend(before + place for place in reading.chunk.left_out)
            self._worded += (self.samples + index for index in reading.worded)
            self._starts.append(self.samples + reading.chunk.samples)
            self._running.add(reading.compared)
            aside += reading.aside
            self.decimals |= reading.decimals
            if reading.sums is not None:
                sums = reading.sums if sums is None else sums + reading.sums
            if reading.floats is not None:
                floats.append(reading.floats)
        self.left_out, self.grouped_by = left_out, self._plan.roles.grouped_by
        notes = row_notes(len(left_out), aside, self.samples)
        self.notes = (*self._plan.notes, *notes, *outline.notes)
        if sums is not None:
            self.sums = sums
        elif sum(map(len, floats)) == self.samples:
            self._floats = np.concatenate(floats)

    @property
    def samples(self) -> int:
        return self._starts[-1]

    def plan_without_totals(self) -> Plan | None:
        """None where no row is one, which the first reading nearly always shows."""
        plan = self._plan
        if plan.totals is False:
            return None
        if not (self._worded or self._running.may_hold_totals):
            return None
        columns = [array("d") for _ in compared(len(self.features))]
        for reading in self._readings(sums=False):
            for column, floats in zip(columns, reading.compared, strict=True):
                column.frombytes(floats.tobytes())
        return with_totals_found(plan, columns, self._worded, lambda i: self._rows([i])[0])

    @cached_property
    def sums(self) -> Sums:
        return reduce(add, (r.sums for r in self._readings(sums=True) if r.sums is not None))

    @cached_property
    def digits(self) -> int:
        rows, features = self._rows(range(min(self.samples, 30))), self._plan.roles.features
        texts = ([row.cells[features[j]] for row in rows] for j in spread(len(features), 30))
        return table_of([read_column(column, self._plan.cells) for column in texts], ()).digits

    def float_blocks(self) -> Iterator[NDArray[np.float64]]:
        if self._floats is not None:
            yield self._floats
            return
        for i, reading in enumerate(self._readings(sums=False)):
            if reading.floats is not None:
                yield reading.floats
            elif reading.chunk.samples:
                yield self._exact(self._rows(range(*self._starts[i : i + 2]))).floats()

    def floats(self) -> NDArray[np.float64]:
        if self._floats is None:
            floats, start = np.empty((self.samples, len(self.features))), 0
            for block in self.float_blocks():
                floats[start : start + len(block)] = block
                start += len(block)
            self._floats = floats
        return self._floats

    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        return self._exact(self._rows(indices)).matrix(range(len(indices)))

    def label(self, index: int) -> str | None:
        return self._text(index, self._plan.roles.label)

    def group(self, index: int) -> str | None:
        return self._text(index, self._plan.roles.group)

    def _text(self, index: int, column: int | None) -> str | None:
        if column is None:
            return None
        return " ".join(self._rows([index])[0].cells[column].split()) or None

    def _exact(self, rows: Sequence[Row]) -> Table:
        return table_of(self._plan.read(rows), self.features)

    def _rows(self, indices: Sequence[int]) -> list[Row]:
        rows: list[Row] = []
        delimiter = self._plan.grid.delimiter
        for number, wanted in groupby(indices, lambda i: bisect_right(self._starts, i) - 1):
            records = self._records(number)
            chosen = [records[i - self._starts[number]] for i in wanted]
            rows += (
                record
                if isinstance(record, Row)
                else Row(record[0], split_line(self._stored.decode(record[1]), delimiter))
                for record in chosen
            )
        return rows

    def _records(self, number: int) -> Sequence[_Line | Row]:
        """One for each sample of a chunk. Rows are mostly asked for in order, so one is kept."""
        recent, records = self._recent
        if recent != number:
            span, _, left_out, is_plain = self._chunks[number]
            with self._stored.open() as file:
                file.seek(span.offset)
                data = file.read(span.size)
            if is_plain:
                lines = [pair for pair in enumerate(data.splitlines(), span.first_line) if pair[1]]
                for place in reversed(left_out):
                    del lines[place]
                records = lines
            else:
                records = sift(self._plan, self._split(data, span)).samples
            self._recent = number, records
        return records

    def _split(self, data: bytes, span: _Span) -> list[Row]:
        grid, lines = self._plan.grid, self._stored.decode(data).split("\n")
        return split_rows(lines, grid.delimiter, grid.name, span.first_line, grid.labelled_width)

    def _spans(self, file: BinaryIO) -> Iterator[tuple[_Span, bytes]]:
        offset, line, end = self._outline.start, self._outline.first_line, self._outline.end
        while offset < end:
            file.seek(offset)
            data = whole_records(file.read(CHUNK_BYTES), file)[: end - offset]
            lines = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            lines += not data.endswith(b"\n")
            yield _Span(offset, len(data), line, lines), data
            offset, line = offset + max(len(data), 1), line + lines

    def _readings(self, sums: bool) -> Iterator[_Reading]:
        """Each chunk in order. A few are in hand at once, as Arrow and NumPy release the GIL."""
        workers = min(os.cpu_count() or 1, 4)
        total = (self._outline.end - self._outline.start) // CHUNK_BYTES + 1
        pending: deque[tuple[Future[_Reading | None], _Span, bytes]] = deque()

        def finished(future: Future[_Reading | None], span: _Span, data: bytes) -> _Reading:
            # A formula in a cell may need Arb's lock, which this thread may be holding.
            return future.result() or self._read_cells(span, data, sums)

        with self._stored.open() as file, ThreadPoolExecutor(workers) as pool:
            for span, data in progress(self._spans(file), "Reading", total):
                pending.append((pool.submit(self._read_plain, span, data, sums), span, data))
                if len(pending) > workers:
                    yield finished(*pending.popleft())
            yield from (finished(*each) for each in pending)

    def _read_cells(self, span: _Span, data: bytes, sums: bool) -> _Reading:
        plan, chosen = self._plan, compared(len(self.features))
        rows, left_out, aside, worded = sift(plan, self._split(data, span))
        columns = plan.read(rows)
        table = table_of(columns, self.features)
        if not table.is_rational:
            raise NotRational
        chunk = _Chunk(span, len(rows), left_out, is_plain=False)
        floats = [np.array(floats_of(columns[j]), np.float64) for j in chosen]
        found = table.sums if sums and rows else None
        return _Reading(chunk, table.decimals, found, None, floats, worded, aside)

    def _read_plain(self, span: _Span, data: bytes, sums: bool) -> _Reading | None:
        """By Arrow, if the chunk holds nothing unusual."""
        lines = range(span.first_line, span.first_line + span.lines)
        if any(number in lines for number in self._plan.totals_at):
            return None
        size, chosen = len(self.features), compared(len(self.features))
        if size > _SUM_AT_ONCE_UP_TO and not sums and (cells := parse_wide_chunk(data, self._plan)):
            floats = cells.floats.reshape(-1, size)
            chunk = _Chunk(span, len(floats), (), is_plain=True)
            return _Reading(chunk, cells.decimals, None, floats, [floats[:, j] for j in chosen])
        if (parsed := parse_chunk(data, span.lines, self._plan)) is None:
            return None
        columns, dropped, worded = parsed
        chunk = _Chunk(span, len(columns[0].floats), dropped, is_plain=True)
        decimals = any(column.decimals for column in columns)
        reading = _Reading(chunk, decimals, None, None, [columns[j].floats for j in chosen], worded)
        if not sums:
            return reading._replace(floats=np.array([column.floats for column in columns]).T)
        limbs = [found for column in columns if (found := numeral_limbs(column))]
        return reading._replace(sums=limb_sums(limbs)) if len(limbs) == len(columns) else None
