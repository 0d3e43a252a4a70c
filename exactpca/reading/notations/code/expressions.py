"""What one expression stands for: literals, names, calls, and a factor around a table."""

import re
from dataclasses import replace

from exactpca.errors import InputError
from exactpca.reading.limits import MOST_CHARACTERS
from exactpca.reading.notations.code import literals
from exactpca.reading.notations.code.calls import Argument, Call, Function
from exactpca.reading.notations.code.functions import function_named
from exactpca.reading.notations.code.python import METHODS, typed
from exactpca.reading.notations.code.things import (
    MOST_CELLS,
    Block,
    Items,
    Quoted,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    counting,
    is_flat,
    whole,
)
from exactpca.reading.notations.code.tokens import Token, Tokens, has, source, split
from exactpca.reading.text import quoted

_PIPES = ("//", "%>%", "|>")
_MISSING = re.compile(r"(?:\w+\.)?(?:nan|NaN|NA)|NA_\w+_|missing")
_JULIA_TYPE = re.compile(r"Float(?:32|64)|Int(?:32|64)?|Any")
_OPERATORS = {".*": "*", "./": "/", ".^": "^", "−": "-", "×": "*", "·": "*"}
_MOST_TEXT = 25 * MOST_CELLS  # characters in all that is made, since names let a table double


class Expressions:
    def __init__(self, is_python: bool) -> None:
        self.is_python = is_python
        self.variables: dict[str, Thing] = {}
        self.used: set[str] = set()
        self._spent = 0

    def value(self, tokens: Tokens) -> Thing:
        if len(tokens) == 1 and tokens[0].kind == "number":
            return _numeral(tokens[0].text)
        if len(tokens) == 2 and tokens[0].text == "-" and tokens[1].kind == "number":
            return "-" + _numeral(tokens[1].text)
        if not tokens:
            raise Unreadable("nothing stands between two of its commas")
        try:
            thing = self._piped(tokens)
            self._spend(thing)
        except Unreadable as reason:
            raise unreadable_code(tokens, reason) from None
        return thing

    def _spend(self, thing: Thing, depth: int = 0) -> None:
        if isinstance(thing, str):
            self._spent += len(thing) + 1
        elif isinstance(thing, Block):
            self._spent += sum(sum(map(len, row)) + len(row) for row in thing.rows)
        elif depth > 5:
            raise Unreadable("its lists are nested too deeply")
        else:
            for value in thing.values:
                self._spend(value, depth + 1)
        if self._spent > _MOST_TEXT:
            raise Unreadable("it makes a table that is too large to be given as code")

    def _piped(self, tokens: Tokens) -> Thing:
        """`x // N` and `x |> t()` are calls, as is `N @ x`."""
        cuts = [
            i
            for i, token in enumerate(tokens[:-1])
            if token.text in _PIPES and tokens[i + 1].kind == "word"
        ]
        *outer, head = split(tokens[: cuts[0]] if cuts else tokens, ("@",)) or [()]
        thing = self._range(head) or self._arithmetic(head)
        calls = [tokens[a + 1 : b] for a, b in zip(cuts, [*cuts[1:], None], strict=False)]
        for call in [*reversed(outer), *calls]:
            if not call or call[0].kind != "word" or [t.text for t in call[1:]] not in ([], ["("]):
                raise _arithmetic_error()
            more = self._arguments(call[1].inside) if call[1:] else []
            thing = _known(call[0].text)(Call([Argument("", thing), *more]))
        return thing

    def _range(self, tokens: Tokens) -> Items | None:
        """`1:6`, or MATLAB's `1:2:9`. The colon binds differently, so its ends must be plain."""
        parts = split(tokens, (":",))
        if len(parts) not in (2, 3) or not all(parts) or tokens[0].text == "<":
            return None
        start, *step, stop = (whole(self.value(part)) for part in parts)
        by = step[0] if step else 1 if start <= stop else -1
        return counting(start, stop + (1 if by > 0 else -1), by, "vector")

    def _arithmetic(self, tokens: Tokens) -> Thing:
        """A cell's text, or one table with each cell multiplied or divided."""
        texts: list[str] = []
        things: list[tuple[int, Thing]] = []
        i = 0
        while i < len(tokens):
            first, start = tokens[i], i
            if first.kind == "operator":
                is_ratio = first.text == "//" and not self.is_python  # Julia's 1//2
                text, i = "/" if is_ratio else _OPERATORS.get(first.text, first.text), i + 1
            else:
                thing, i = self._operand(tokens, i)
                things.append((len(texts), thing))
                is_bare = i == start + 1 and first.kind != "group"
                is_bare = is_bare and first.text not in self.variables
                text = "" if not isinstance(thing, str) else thing if is_bare else f"({thing})"
            texts.append(" " * bool(first.gap and texts) + text)
        if len(texts) == len(things) == 1:
            return things[0][1]
        if not texts or sum(map(len, texts)) > MOST_CHARACTERS:
            raise Unreadable("it is empty or too long")
        tables = [(at, thing) for at, thing in things if not isinstance(thing, str)]
        if any(isinstance(thing, Quoted) for _, thing in things) or len(tables) > 1:
            raise _arithmetic_error()
        if not tables:
            return "".join(texts)
        at, table = tables[0]
        return self._scaled([t.strip() for t in texts[:at]], table, texts[at + 1 :])

    def _scaled(self, before: list[str], table: Thing, after: list[str]) -> Thing:
        after = [text.strip() for text in after]
        is_repeated = self.is_python and isinstance(table, Items) and table.kind == "list"
        is_product = (
            not {"+", "-"} & {*before[1:], *after}
            and before[-1:] not in (["/"], ["^"], ["**"], ["\\"], ["%*%"])
            and after[:1] in ([], ["*"], ["/"])
        )
        if is_repeated or not is_product:
            raise _arithmetic_error()
        factor = " ".join(before).removesuffix("*").strip()
        front = factor if factor in ("", "-", "+") else f"({factor})*"
        behind, cells = " ".join(after), cells_of(table)
        if any(isinstance(cell, Quoted) for cell in cells):
            raise Unreadable("it multiplies text")
        if len(cells) * len(front + behind) > _MOST_TEXT:
            raise Unreadable("it makes a table that is too large to be given as code")

        def scaled(cell: str) -> str:
            return cell if cell in ("", "NA") else f"{front}({cell}){behind}"

        if isinstance(table, Items) and is_flat(table):
            return replace(table, values=list(map(scaled, cells)))
        block = block_of(table)
        return replace(block, rows=[list(map(scaled, row)) for row in block.rows])

    def _operand(self, tokens: Tokens, i: int) -> tuple[Thing, int]:
        """A name, literal or call with the methods that follow it, and where the next starts."""
        token, methods = tokens[i], []
        i += 1
        group = tokens[i] if i < len(tokens) and tokens[i].kind == "group" else None
        thing: Thing
        if token.kind == "word":
            name = token.text.strip("`")
            owner, *rest = name.split(".")
            if name not in self.variables and owner in self.variables and not function_named(name):
                name, methods = owner, rest
            is_known = function_named(name) is not None and name not in self.variables
            if (
                group
                and not methods
                and (not group.gap or (is_known and len(name) > 1) or name == "N")
            ):
                thing, i = self._call(name, group), i + 1
            else:
                thing = self._name(name)
        elif token.kind == "group":
            thing = self._group(token)
        elif token.kind == "string":
            thing = Quoted(re.sub(r"\\(.)", r"\1", token.text[1:-1]).strip())
        else:
            thing = _numeral(token.text)
        while True:
            after = tokens[i] if i < len(tokens) else Token("", "", "")
            if methods:
                arguments = [Argument("", thing)]
                if len(methods) == 1 and after.text == "(":
                    arguments, i = arguments + self._arguments(after.inside), i + 1
                if (method := methods.pop(0)) not in METHODS:
                    raise _unknown(method)
                thing = METHODS[method](Call(arguments))
            elif after.kind == "word" and after.text.startswith("."):
                methods, i = after.text[1:].split("."), i + 1
            elif after.text in ("'", ".'", "ᵀ"):
                thing, i = block_of(thing).transposed(), i + 1
            elif [t.text for t in tokens[i : i + 2]] == ["^", "T"] and not isinstance(thing, str):
                thing, i = block_of(thing).transposed(), i + 2
            elif after.kind == "group" and not isinstance(thing, str):
                raise Unreadable("exactpca does not pick rows or cells. Use --columns for columns")
            else:
                return thing, i

    def _name(self, name: str) -> Thing:
        if name in self.variables:
            self.used.add(name)
            return self.variables[name]
        if name.startswith("\\["):  # Mathematica's \[Rho]
            return name[2:-1].lower()
        return "NA" if _MISSING.fullmatch(name) else name

    def _call(self, name: str, group: Token) -> Thing:
        if group.text == "[" and _JULIA_TYPE.fullmatch(name):
            return typed(self._group(group), None if name == "Any" else name)
        if name in self.variables and (group.text != "(" or not function_named(name)):
            raise Unreadable("exactpca does not pick rows or cells. Use --columns for columns")
        function = _known(name)
        return function(Call(self._arguments(group.inside, in_turn=name.endswith("tibble"))))

    def _arguments(self, tokens: Tokens, in_turn: bool = False) -> list[Argument]:
        """If `in_turn`, each sees the named ones before it, as a tibble's columns do."""
        arguments, outer = [], self.variables
        self.variables = dict(outer) if in_turn else outer
        for part in split(tokens, (",",)):
            name = ""
            if len(part) > 2 and part[1].text == "=":
                name, part = part[0].text.strip("`'\""), part[2:]
            variable = part[0].text if len(part) == 1 and part[0].text in self.variables else ""
            # readr and data.table attach notes of their own to what dput writes.
            is_note = name in ("spec", "problems", ".internal.selfref") and part[0].text != "c"
            arguments.append(Argument(name, "NULL" if is_note else self.value(part), variable))
            if in_turn and name:
                self.variables[name] = arguments[-1].value
        self.variables = outer
        return arguments

    def _group(self, group: Token) -> Thing:
        if group.text == "[":
            return literals.square(group.inside, self.value, self.is_python)
        if group.text == "{":
            return literals.curly(group.inside, self.value)
        if group.text == "⟨":
            return literals.angled(group.inside, self.value)
        if group.inside and not has(group.inside, ","):
            return self.value(group.inside)
        return Items(list(map(self.value, split(group.inside, (",",)))), "tuple")


def _numeral(text: str) -> str:
    """Without what only a language adds: `5L`, `1_000`, Mathematica's precision and `*^`."""
    if text.replace(".", "").isdigit():
        return text
    return re.sub(r"`[\d.]*|[_L]", "", text).replace("*^", "e")


def _known(name: str) -> Function:
    if (function := function_named(name)) is None:
        raise _unknown(name)
    return function


def _unknown(name: str) -> Unreadable:
    return Unreadable(
        f"exactpca runs no code, and does not know what {quoted(name)} does to the numbers. "
        "Give only the code that builds the table, or save the table as CSV"
    )


def _arithmetic_error() -> Unreadable:
    return Unreadable("the only arithmetic that is done on a table is a factor or a divisor")


def unreadable_code(tokens: Tokens, reason: object) -> InputError:
    return InputError(f"{quoted(source(tokens), 60)} cannot be read: {reason}.")
