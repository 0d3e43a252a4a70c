"""The command on a console with few characters, and under Ctrl-C."""

import os
import random
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "exactpca"]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", "-h"], 0, b"--matrix-letter"),
        (["generate", "-h"], 0, b"--matrix-letter"),
        (["solve", "λ,名; 1,2; 3,5; 4,4"], 0, b"lambda"),
        (["solve", "1,2; 3,5", "--matrix-letter", "Ω"], 2, b"is not one of"),
        (["solve", "1,2; 3,√; 4,4"], 2, b"Row 2, column 2"),
        (["check", "1,2; 3,5", "λ = 6.5, 0", "-o", "λ名/"], 0, b"Wrote a file"),
    ],
)
def test_a_narrow_character_set(tmp_path, encoding, arguments, status, words):
    env = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=tmp_path, env=env)
    assert run.returncode == status
    assert words in run.stdout + run.stderr


# The command, which names each process that it has handed its work to.
TELLING = """
import subprocess
from exactpca.algebra import apart
from exactpca.cli import main

def receive(pipe, receive=apart._receive):
    print(children[-1].pid, flush=True)
    return receive(pipe)

def start(*arguments, start=subprocess.Popen, **options):
    children.append(start(*arguments, **options))
    return children[-1]

children, apart._receive, subprocess.Popen = [], receive, start
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_in_a_long_call_leaves_nothing_behind(tmp_path):
    draw = random.Random(0)
    rows = (",".join(str(draw.randrange(10**600)) for _ in range(60)) for _ in range(70))
    (data := tmp_path / "data.csv").write_text("\n".join(rows))
    (output := tmp_path / "scores.csv").write_text("old")
    command = [sys.executable, "-c", TELLING, "solve", data, "--method", "exact", "-o", output]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's & ignores it
    ) as run:
        child = int(run.stdout.readline())
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == ("Stopped.\n", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [data, output]
