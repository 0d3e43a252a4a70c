"""Arb's working precision, which python-flint keeps in one variable for the whole process.

Whatever Arb rounds, even `-x` and `abs(x)`, is worked out inside

    with LOCK, ctx.workprec(bits):

or in a function, such as `Number.ball`, that is only called from there. Threads then take turns,
and the caller's own setting is neither used nor lost. Both parts are compiled code, so Ctrl-C
cannot fall between taking and giving back, as it could in a wrapper written in Python.

Inside such a block, never yield, and never wait for a thread that may need the lock.
"""

from threading import RLock

LOCK = RLock()
