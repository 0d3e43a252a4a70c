"""What the heading of a column says about it."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Meaning(Enum):
    IDENTIFIER = auto()  # `idCours`, `ZIP code`
    NUMBERED = auto()  # `Student number`, `Subject`: which one, or perhaps how many
    COUNTER = auto()  # `No.`, `Run`, `Index`: nothing, unless the cells count
    DATE = auto()
    CLASS = auto()  # `target`, `Cultivar`
    KIND = auto()  # `Sex`, `Type`: codes, which some analyse as numbers
    MEASURE = auto()  # `Dose`, `Depth (m)`, `x2`
    UNKNOWN = auto()


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_THING = _any(
    "student stud pupil candidate sample subject subj patient participant respondent person "
    "individual case specimen observation obs record row user customer cust client member "
    "employee emp staff passenger account order invoice ticket product item household school "
    "course plot site station animal mouse plant batch roll serial registration reg enrol?ment "
    "admission matric(?:ulation)? exam seat badge card phone reference ref player team "
    "etudiant eleve individu echantillon sujet cours dossier schuler probanden proband proben? "
    "family firm kunden? matrikel estudiante alumno muestra paciente cliente"
)
_ONE = _any(
    "student pupil candidate sample subject patient participant respondent person individual "
    "specimen observation obs record customer employee etudiant eleve individu echantillon sujet "
    "schuler proband estudiante alumno paciente"
)
_NUMBER = _any("no nr num nb nbr number nummer numero nro")
_ID = _any("id ids uid uuid pid sid ident identifier identifiant identificador kennung")
_CLASS = _any(
    "class target label group grp species cluster category cultivar variety segment classe groupe "
    "espece categorie klasse gruppe kategorie sorte clase grupo especie categoria 类别"
)
_KIND = _any(
    "sex gender type kind outcome diagnosis treatment condition region site origin status batch "
    "block cohort sexe geschlecht typ sexo tipo"
)
_MEASURE = _any(
    "age dose hours? time seconds? minutes? depth distance height length width weight mass size "
    "temp(?:erature)? pressure speed load force voltage current concentration price cost income "
    "easting northing siblings "
    "salary population sales score mark grade rating points quality level count quantity "
    "experience (?:bed|bath)?rooms children cyl(?:inders)? gears? doors years days weeks months"
)
# In order: the first that fits the whole heading is taken.
_PATTERNS = {
    Meaning.DATE: (
        r"(?!.*to date)(?:.* )?(?:date|datum|datetime|timestamp|last (?:download|access)\w*)"
        r"(?: .*)?"
    ),
    Meaning.MEASURE: rf".*\(.*|{_NUMBER} (?:of|de|d) (?!(?:la |l )?{_THING}$).*",
    Meaning.IDENTIFIER: (
        rf"(?:.* )?{_ID}(?: .*)?|id{_THING}|{_THING}id|id{_NUMBER}|#|\w{{3,}}nummer"
        r"|unnamed 0(?: \d)?|rownames?|row names|index level \d+|level \d"
        r"|(?:(?:zip|post|postal) ?)?code(?: postal)?|codigo|zip|plz|fips|isbn|ssn|seqn|dni|nim"
        r"|(?:no )?(?:matricule|matrikel|matric[uo]la)|\w*(?:学号|序号|编号|番号)|학번"
    ),
    Meaning.CLASS: rf"(?:(?!age)\w+ )?{_CLASS}(?: {_NUMBER}| code)?",
    Meaning.KIND: rf"(?:\w+ )?{_KIND}",
    Meaning.NUMBERED: (
        rf"(?:.* )?{_THING} ?(?:{_NUMBER}|#|key)|{_NUMBER} (?:de |d |l )*{_THING}|{_ONE}|phone"
        r"|(?!.* of code).* code|(?:code|codigo) .*"
    ),
    Meaning.COUNTER: (
        rf"(?:.* )?(?:{_NUMBER}|#)|s[rl]?no|seqno|sn|lfd|{_THING}|(?:{_THING} )?(?:index|idx|ind)"
        r"|i|n|point|example|line|entry|seq|sequence|counter|run|trial|rep|replicate|essai|zeile"
    ),
}
_LETTER = re.compile(r"[^\W\d_]_?\d*")


def words_of(heading: str) -> str:
    """`idCours`, `ID_COURS` and `id.cours` are all `id cours`."""
    heading = re.sub("[Nn] ?[°º]|№", "no ", heading).replace("[", "(")
    letters = unicodedata.normalize("NFKD", heading)
    plain = unicodedata.normalize(
        "NFC", "".join(c for c in letters if not unicodedata.combining(c))
    )
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", plain)
    return " ".join(re.findall(r"[^\W_]+|[#(]", spaced.casefold()))


def heading_key(heading: str) -> str:
    """The same for `Body weight (kg)` and `body_weight`."""
    return words_of(heading).partition("(")[0].replace(" ", "")


def meaning_of(heading: str) -> Meaning:
    # A wide table's headings mostly differ in their numbers alone.
    return _meaning(re.sub(r"\d+", "0", heading))


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> Meaning:
    if heading not in ("i", "n", "N") and _LETTER.fullmatch(heading):
        return Meaning.MEASURE  # a variable's letter
    words = words_of(heading[:100])
    for meaning, pattern in _PATTERNS.items():
        if words and re.fullmatch(pattern, words):
            return meaning
    return Meaning.MEASURE if re.search(rf"\b{_MEASURE}\b", words) else Meaning.UNKNOWN
