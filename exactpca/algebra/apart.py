"""Long calls into FLINT, made in a process of their own so that Ctrl-C can end them.

FLINT never looks for a signal and holds the GIL, so a thread would be of no use.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from typing import IO, Any, TypeVar

from flint import arb, fmpq_mat, fmpq_poly, fmpz_mat, fmpz_poly

T = TypeVar("T")

# A process costs about 0.1 s, and an estimate may be too low by a factor of two.
LONGEST_CALL = 0.7
_STDOUT = 1
_SERVE = "from exactpca.algebra.apart import serve; serve()"


def _matrix(matrix: Any) -> tuple[Any, ...]:
    """Entry by entry, so that a large one is never held twice."""
    rows, columns = matrix.nrows(), matrix.ncols()
    plain = int if isinstance(matrix, fmpz_mat) else lambda entry: entry
    entries = (((i, j), plain(matrix[i, j])) for i in range(rows) for j in range(columns))
    return type(matrix), (rows, columns), None, None, entries


def _send(value: object, pipe: IO[bytes]) -> None:
    import pickle

    pickler = pickle.Pickler(pipe, pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # remembers nothing that it has sent
    pickler.dispatch_table = {
        fmpz_mat: _matrix,
        fmpq_mat: _matrix,
        fmpz_poly: lambda p: (fmpz_poly, (p.coeffs(),)),
        fmpq_poly: lambda p: (fmpq_poly, (p.numer(), p.denom())),
        arb: lambda x: (arb, (x.mid().man_exp(), x.rad().man_exp())),
    }
    pickler.dump(value)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    import pickle

    # Signals are seen only by Python code, which the lambda runs between two pieces.
    return pickle.load(SimpleNamespace(read=lambda size: pipe.read(size), readline=pipe.readline))


@contextmanager
def _ending_with_parent() -> Iterator[None]:
    """A parent that is killed outright only closes its pipes. Linux can make that a signal."""
    if sys.platform != "linux":
        yield
        return
    import fcntl
    import select

    fcntl.fcntl(_STDOUT, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(_STDOUT, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([_STDOUT], [], [], 0)[0]:  # it is closed already
        sys.exit()
    yield
    fcntl.fcntl(_STDOUT, fcntl.F_SETFL, 0)  # reading the result would send that signal too


def serve() -> None:
    """The other process."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    function, arguments = _receive(sys.stdin.buffer)
    with _ending_with_parent():
        result = function(*arguments)
    _send(result, sys.stdout.buffer)


def _in_process(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    from subprocess import DEVNULL, PIPE, Popen

    # It finds its modules where this process does, and not in the current folder.
    command = [sys.executable, "-P", "-c", _SERVE]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)
    assert child.stdin and child.stdout
    try:
        _send((function, arguments), child.stdin)
        return _receive(child.stdout)
    finally:
        child.kill()
        child.wait()
        child.stdout.close()
        with suppress(OSError):  # over what it had no time to read
            child.stdin.close()


def apart(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """function(*arguments), which is expected to take that long and has no other effect."""
    # A frozen program's executable is that program, and no Python.
    if seconds > LONGEST_CALL and sys.executable and not hasattr(sys, "frozen"):
        from pickle import UnpicklingError

        # A browser has no processes. And if the call itself failed, it raises its error below.
        with suppress(OSError, EOFError, UnpicklingError):
            result: T = _in_process(function, arguments)
            return result
    return function(*arguments)
