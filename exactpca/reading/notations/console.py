"""What comes along with pasted code: prompts, comments, imports and continued lines."""

import re
from typing import NamedTuple

from exactpca.reading.notations.code.tokens import STRING
from exactpca.reading.notations.printouts.plain import shortened

_PROMPT = re.compile(
    r" ?(?:>>> ?|>> ?|> |julia> |sage: |octave(?::\d+)?> |In ?\[\d+\]:=? ?|\(%i\d+\) ?)"
)
_CONTINUED = re.compile(r"(?:\+|\.\.\.| *\.\.\.\.?:)(?: |$)")
_ANSWER = re.compile(r"(?m)^(?:Out ?\[\d+\](?://\w+)?[:=]|\(%o\d+\)) ?")
_COMMAND = re.compile(
    r"[#%\[{<(]|[\w.$:]+ *(?:$|[(\[';@]|(?<=:) ?\w+\(|<-|:?=|%>%|\|>)|(?:import|from|using|format) "
)
_LITERAL = re.compile(r"[(\[{<] *-?[\d.]+L?[\s,;]+-?[\d.]")
_SET_UP = re.compile(
    r"(?m)(?:^|(?<=;)) *(?:(?:import|using) [\w., ]+|from [\w.]+ import [\w, *]+"
    r"|(?:library|require|with)\([\w\"'.]+\)|(?:clear|close)(?: all)?|clc|restart"
    r"|format \w+(?: \w)?|pkg load \w+) *(?:[;:]|$)"
)
_COMMENT = re.compile(
    rf"(?P<kept>{STRING}|%(?:>|\*|in)%|#N/A|#[A-Z/0]+[!?]"
    # A percent sign follows a number, and the table goes on after it.
    r"|\d ?%(?= *(?:[,;\])]|$)|[^\[\n%]{0,200}(?:\]|\d ?%))|\d%(?![^\n%]{0,200}[^\W\d]))"
    r"|\(\*.{0,500}?\*\)|/\*.{0,500}?\*/|[#%].*",
    re.MULTILINE,
)
# MATLAB's dots end a line that has begun. Dots on a line of their own leave rows out.
_DOTS = re.compile(r"(?<=[^\s.])[^\S\n]{0,80}\.\.\.(?:[^\S\n]*| +[^\W\d].*)\n|(?<= )\\\n")
_BUILDERS = r"[Mm]atrix|array|[Tt]ensor|[rc]bind|data[._]frame|data\.table|tr?ibble|structure"
# Signs of more than a matrix or some lists in brackets, which people also type by hand.
_PROGRAM = re.compile(
    "|".join(
        [
            rf"\b(?:{_BUILDERS}|DataFrame|reshape|read\.\w+)(?:\(| \(\s*(?:c\(|\[))",
            r"\b(?:np|numpy|pd|pandas|pl|polars)\.[\w.]+[(\[]",
            r"(?:<-|=|\(|\A)\s*c\(",
            r"[A-Za-z]\d?\(\s*[\[{]|\b(?:transpose|hcat|diag) \(",  # a call on a list
            r"\w\s*[\[@][^\[\]{]{0,40}\{\s*\{|[A-Za-z]\[(?:\w+\[|\{)|\}\s*//",  # Mathematica
            r"\{\{[^\n]{0,500}(?:\\\[|\*\^|`)",
            r"\{\s*'[^'\n]*'\s*:|=\s*\[?\s*\{\s*\"[^\"\n]*\"\s*:",  # a dict
            r'\A\s*\[?\s*\{\s*"',
            r"\[\s*\[[^\[\];]*;|\d//\d|\b(?:Float\d\d|Int\d*|Any)\[",  # MATLAB and Julia
            r"\]\s*\.[*/']|[\[;] *\d+:\d+ *[;\]]",
            # Commas and spaces in turn, unless the space may group the digits of 1 234.
            r"\[(?=[^\[\]]*[;\n])(?=[^\[\]]*\d, )[^\[\]]*\d +(?!\d{3}\b)-?\d",
            r"\A[^⟨]{0,60}⟨.*(?:\||⟨|;)",  # Maple
        ]
    ),
    re.DOTALL,
)
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*+(?:[)\]}]|\Z)")
_DATA = re.compile(r"(?:^|[,\t |\"])[-+−$]?\.?\d[\d.]*(?:[,\t|\"]|\s*$| +[-+−.]?\d)")
_LIST_NAME = re.compile(r"(?m)(?:^|;) *([^\W\d]\w*) *:?= *[\[{]")
_ANGLED = re.compile(r"(?:\w+ *:= *)?<[-<\s]*+[\w.][^|,]*+[|,].*>[;:]?", re.DOTALL)
_SHORTENED = re.compile(r"\.\.\.|[…⋮⋱⋯]|<<\d+>>")
_OPENING = 20_000  # characters, by which code has shown itself


class Session(NamedTuple):
    text: str  # the code that builds a table, or else what was printed
    commands: list[str]  # those that printed it


def session_of(text: str) -> Session:
    """A console's transcript as its code, which has every digit, or else as its output."""
    lines = text[:_OPENING].split("\n")
    first = next((line for line in lines if line.strip() and line[0] != "#"), "")
    if _ANSWER.match(first):
        return Session(_ANSWER.sub("", text), [])
    typed = re.sub("(?m)^#>.*", "", text) if "\n#> " in text[:_OPENING] else None  # as reprex shows
    if typed and not _LITERAL.search(typed) and not _has_rows(typed):
        output = [line[3:] if line.startswith("#>") else "" for line in text.split("\n")]
        return Session("\n".join(output), list(filter(str.strip, typed.split("\n"))))
    if not (prompt := _PROMPT.match(first)) or not _COMMAND.match(first, prompt.end()):
        return Session(text, [])
    commands, output, depth = [], [], 0
    follows_command = False
    for line in text.split("\n"):
        mark = _PROMPT.match(line) or (follows_command and _CONTINUED.match(line))
        follows_command = bool(mark) or depth > 0
        if follows_command:
            commands.append(command := line[mark.end() :] if mark else line)
            bare = _COMMENT.sub("", command)
            depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
        output.append("" if follows_command else _ANSWER.sub("", line))
    code = "\n".join(commands)
    if _LITERAL.search(code) or not any(map(str.strip, output)):
        return Session(code, [])
    return Session("\n".join(output), list(filter(str.strip, commands)))


def bare_code(text: str) -> str | None:
    """Without comments, imports and continued lines. None for text that can be no code."""
    if not re.search(r"[\[({<]", opening := text[:_OPENING]) or _has_rows(_cleaned(opening)):
        return None
    code = _cleaned(text)
    return code.replace("<", "⟨").replace(">", "⟩") if _ANGLED.fullmatch(code.strip()) else code


def _cleaned(text: str) -> str:
    text = _COMMENT.sub(lambda match: match["kept"] or "", text)
    return _DOTS.sub(" ", _SET_UP.sub("", text))


def _has_rows(text: str) -> bool:
    """Code keeps its numbers in brackets. A table does not, whatever its title or header holds."""
    if _ANGLED.fullmatch(text.strip()):
        return False
    for _ in range(10):
        text = _INNERMOST.sub("_", text)
    lines = (line for line in re.split("[;\n]", text) if not re.match(r"[^,\t]*(?:=|<-)", line))
    return sum(bool(_DATA.search(line)) for line in lines) > 1


def is_program(code: str) -> bool:
    ends = code if len(code) <= _OPENING else f"{code[:_OPENING]}\n{code[-500:]}"
    if _PROGRAM.search(ends.replace("\\left", " ")):
        return True
    names = "|".join(_LIST_NAME.findall(ends)[:20])
    used = rf"(?m)[(\[=] *(?:{names})\b|(?:^|;) *(?:{names}) *(?:[;.\[(']|$)"
    return bool(names and re.search(used, ends))


def refuse_shortened(code: str) -> None:
    if _SHORTENED.search(re.sub(STRING, "", code)):
        raise shortened("Dots stand for some of its numbers")
