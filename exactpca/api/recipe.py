"""The settings of `generate`, and the variants that they draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from secrets import randbelow
from typing import Any

from exactpca.api.options import build_style
from exactpca.api.sheet import asked_parts
from exactpca.derivation.style import Style
from exactpca.errors import InputError
from exactpca.exercises.parts import Chosen
from exactpca.exercises.request import Request, read_request, whole_number
from exactpca.exercises.variants import Variant, variants
from exactpca.progress import progress
from exactpca.reading.problem import Convention, require_choice

MOST_EXERCISES = 2_000
MOST_WITH_FEWEST_SAMPLES = 300  # past this, the search for tables slows and then runs dry
LARGEST_SEED = 10**15  # a seed survives as a number in any JSON reader
DECIDING = ("seed", "features", "samples", "kind", "divisor", "standardize", "given")  # the numbers
WORDING = ("sign", "k", "parts")  # what is asked about them


@dataclass(frozen=True)
class Recipe:
    seed: int
    request: Request
    k: int | None
    parts: Chosen | None
    style: Style

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `generate` that are in force, without the seed and the style."""
        request, convention = self.request, self.request.convention
        listing = self.parts and ",".join(
            n if marks is None else f"{n}={marks}" for n, marks in self.parts.items()
        )
        options = {
            "features": request.features,
            "samples": request.samples,
            "kind": request.kind,
            "divisor": None if convention.given else convention.divisor,
            "standardize": convention.standardize or None,
            "given": convention.given,
            "sign": convention.sign,
            "k": self.k,
            "parts": listing,
        }
        return {name: value for name, value in options.items() if value is not None}

    def origin(self, number: int) -> str:
        """The settings that decide the numbers. The others can be read off the sheet."""
        deciding = ((name, value) for name, value in self.options.items() if name in DECIDING)
        settings = (name if value is True else f"{name} {value}" for name, value in deciding)
        return f"Exercise {number} from seed {self.seed} ({', '.join(settings)})."

    @property
    def _has_few_tables(self) -> bool:
        return self.request.samples == self.request.features + 1

    def supply(self) -> Iterator[Variant]:
        """Every variant that may be asked for, in order."""
        most = MOST_WITH_FEWEST_SAMPLES if self._has_few_tables else MOST_EXERCISES
        return islice(variants(self.request, self.seed), most)

    def drawn(self, count: int) -> list[Variant]:
        request = self.request
        if self._has_few_tables and count > MOST_WITH_FEWEST_SAMPLES:
            raise InputError(
                f"Few tables of {request.samples} samples and {request.features} features have "
                f"small numbers, so the limit is {MOST_WITH_FEWEST_SAMPLES} exercises, and "
                f"{count:,} are wanted. There is more choice with more samples."
            )
        found = list(progress(islice(self.supply(), count), "Generating", total=count))
        if len(found) < count:
            remedy = "more features" if request.samples is None else "more samples or features"
            raise InputError(
                f"Only {len(found):,} different exercises with small numbers were found for these "
                f"options, and {count:,} are wanted. There is more choice with {remedy}."
            )
        return found


def read_recipe(settings: Mapping[str, Any]) -> Recipe:
    """`settings` has the keywords that were given. Without a seed, one is chosen."""
    style = build_style({n: v for n, v in settings.items() if n not in (*DECIDING, *WORDING)})
    get = settings.get
    require_choice("standardize", get("standardize", False), (False, True))
    convention = Convention(
        divisor=str(get("divisor", "n-1")).replace(" ", ""),
        standardize=bool(get("standardize")),
        given=get("given"),
        sign=get("sign"),
    )
    request = read_request(get("features", 2), get("samples"), get("kind", "rational"), convention)
    k = None if get("k") is None else whole_number("k", get("k"), 1, request.features)
    seed = whole_number("seed", get("seed", randbelow(10**6)), 0, LARGEST_SEED)
    return Recipe(seed, request, k, asked_parts(get("parts")), style)
