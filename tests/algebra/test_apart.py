"""Long calls give the same results in another process."""

import os
import random
import signal
import subprocess
import sys
from operator import truediv
from subprocess import PIPE

import pytest
from flint import fmpq

from exactpca import solve
from exactpca.algebra import apart

DRAW = random.Random(0)
PLAIN = [[DRAW.randrange(10**25) for _ in range(3)] for _ in range(5)]
REPEATED = "2,1,0,0; 1,3,0,0; 0,0,2,1; 0,0,1,3"


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (PLAIN, {"standardize": True}),
        (REPEATED, {"given": "covariance"}),
        ("1,2,3; 2,4,6", {}),
    ],
)
def test_the_results_are_the_same(monkeypatch, data, options):
    usual, made = solve(data, **options).to_dict(), set()
    in_process = apart._in_process

    def once_each(function, arguments):
        if (kind := repr(function)) in made:
            return function(*arguments)
        result = in_process(function, arguments)
        made.add(kind)
        return result

    monkeypatch.setattr(apart, "LONGEST_CALL", -1)
    monkeypatch.setattr(apart, "_in_process", once_each)
    assert solve(data, **options).to_dict() == usual
    assert len(made) >= 3


def test_a_long_call_runs_elsewhere_and_its_error_is_raised_here():
    assert apart.apart(0, os.getpid) == os.getpid() != apart.apart(60, os.getpid)
    with pytest.raises(ZeroDivisionError):
        apart.apart(60, truediv, fmpq(1), fmpq(0))


def test_it_runs_here_where_there_are_no_processes(monkeypatch):
    def refuse(*_, **__):
        raise OSError(138, "emscripten does not support processes.")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    assert apart.apart(60, os.getpid) == os.getpid()


def test_no_module_is_taken_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "flint.py").write_text("open('ran', 'w')")
    monkeypatch.setattr(sys, "path", [os.path.realpath(each) for each in sys.path])
    monkeypatch.chdir(tmp_path)
    assert apart.apart(60, os.getpid) != os.getpid()
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it first finishes its call")
def test_the_other_process_ends_when_its_pipe_closes():
    command = [sys.executable, "-c", apart._SERVE]
    work = "import sys, time; print(file=sys.stderr); time.sleep(60)"
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as child:
        apart._send((exec, (work,)), child.stdin)
        child.stderr.readline()
        child.stdout.close()
        assert child.wait() == -signal.SIGIO
