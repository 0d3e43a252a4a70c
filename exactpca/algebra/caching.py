"""A `cached_property` that holds no lock while it works.

Python 3.11's has one lock for all instances. A thread that holds it and waits for Arb's precision
would deadlock with one that holds the precision and wants the same property of another problem.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = self.func(instance)
            if getattr(type(instance), self.attrname) is not self:  # reached through super()
                return value
            # Threads that race all get the first result, since roots are told apart by identity.
            return vars(instance).setdefault(self.attrname, value)
