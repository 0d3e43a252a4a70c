"""The arguments of a call, matched to what the function takes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from exactpca.reading.notations.code.things import Thing, Unreadable
from exactpca.reading.text import quoted


class Argument(NamedTuple):
    name: str  # empty for a positional one
    value: Thing
    variable: str = ""  # its name, where it was given as one


class Call(NamedTuple):
    arguments: list[Argument]

    def values(self) -> list[Thing]:
        """Those of a function that takes any number of arguments, none of them named."""
        for argument in self.arguments:
            if argument.name:
                raise _unknown(argument.name)
        return [argument.value for argument in self.arguments]

    def bind(self, *names: str, harmless: Collection[str] = ()) -> tuple[Thing, list[Thing | None]]:
        """A value for each name: first by name, which R lets users cut short, then by position."""
        found: dict[str, Thing] = {}
        for name, value, _ in self.arguments:
            if name and name not in harmless:
                fits = [name] if name in names else [n for n in names if n.startswith(name)]
                if len(fits) != 1:
                    raise _unknown(name)
                if fits[0] in found:
                    raise Unreadable(f"the argument {quoted(name)} is given twice")
                found[fits[0]] = value
        free = [name for name in names if name not in found]
        positional = [argument.value for argument in self.arguments if not argument.name]
        if len(positional) > len(free):
            raise Unreadable("it has more arguments than exactpca knows")
        found.update(zip(free, positional, strict=False))
        if names[0] not in found:
            raise Unreadable("it has no data")
        return found[names[0]], list(map(found.get, names[1:]))

    def only(self) -> Thing:
        return self.bind("x")[0]

    def without(self, *names: str) -> tuple["Call", dict[str, Thing]]:
        """The call less some options, and those options."""
        rest = [argument for argument in self.arguments if argument.name not in names]
        return Call(rest), {name: value for name, value, _ in self.arguments if name in names}


Function = Callable[[Call], Thing]


def _unknown(name: str) -> Unreadable:
    return Unreadable(f"exactpca does not know what the argument {quoted(name)} does")
