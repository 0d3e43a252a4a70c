"""Causes of a mistake. One is named only if undoing it makes the writer's numbers right."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from exactpca.checking.case import Case, Diagnosis
from exactpca.checking.entries import Entry, around, numeral_of
from exactpca.checking.intervals import EXACT, ONE, add, root, square
from exactpca.checking.layouts import Place
from exactpca.checking.marking import STEPS, excused, judge
from exactpca.checking.matrix_diagnoses import rows_sorted, same_direction, transposed_matrix
from exactpca.checking.quantities import SCORES, SHARES, VECTORS
from exactpca.checking.tolerance import answer
from exactpca.checking.values import order
from exactpca.checking.vector_diagnoses import (
    mean_not_added,
    not_normalized,
    not_orthogonal,
    raw_data_projected,
    sign_switched,
    wrong_eigenvalue,
)
from exactpca.checking.vectors import space_of
from exactpca.derivation.opening import SIGN_RULES
from exactpca.document.words import counted
from exactpca.reading.numerals import numeral_value

_VARIANCES = ("data_covariance", "covariance", "eigenvalues", "total_variance")
_SHOWS_DIVISOR = ("std", "standardized", "charpoly", *_VARIANCES)
_DIVISORS = {"n-1": "n − 1", "n": "n", "1": "1"}


def too_few_digits(case: Case) -> Diagnosis | None:
    if case.digits is None:
        return None
    short = answer(case.quantity, case.answer.cells, case.track.reference, case.values, None)
    right = case.judged.missed - judge(case.judged.tracks, short).missed
    if case.place not in right:
        return None
    sentence = f"The question asks for {counted(case.digits, 'decimal place')}."
    return Diagnosis("too-few-digits", sentence, right)


def sign_rule(case: Case) -> Diagnosis | None:
    terms = case.track.terms
    if not terms.is_signed or case.quantity not in ("components", *SCORES):
        return None
    free = tuple(replace(t, terms=terms._replace(is_signed=False)) for t in case.judged.tracks)
    right = case.judged.missed - judge(free, case.answer).missed
    if case.place not in right:
        return None
    rule = SIGN_RULES[case.track.reference.convention.sign_rule]
    sentence = f"The question asks that in each component {rule} be positive."
    return Diagnosis("sign-rule", sentence, right)


def divisor(case: Case) -> Diagnosis | None:
    reference, quantity = case.track.reference, case.quantity
    convention, problem = reference.convention, reference.problem
    powers = dict.fromkeys(_VARIANCES, 1.0) | {"std": 0.5, "standardized": -0.5}
    powers |= dict.fromkeys(SCORES if convention.standardize else (), -0.5)
    if not problem.has_data or quantity not in (*powers, "charpoly"):
        return None
    is_inner = quantity == "data_covariance" or powers.get(quantity, 1) != 1
    right = convention.inner_divisor if is_inner else convention.divisor
    for used in (name for name in _DIVISORS if problem.count(name) != problem.count(right)):
        ratio = ONE * problem.count(used) / problem.count(right)
        if case.mended_by(lambda x, at, by=ratio: x * by ** powers.get(quantity, at[1])):  # type: ignore[misc]
            now, before = _DIVISORS[used], _DIVISORS[right]
            shown = (s for s in case.earlier if s.answer.quantity in _SHOWS_DIVISOR)
            if used == "1":
                return Diagnosis("wrong-divisor", f"The sums were not divided by {before}.")
            if any(step.verdict != "wrong" for step in shown):
                sentence = f"This divides by {now}, but your earlier work divides by {before}."
                return Diagnosis("divisor-switched", sentence)
            return Diagnosis("wrong-divisor", f"This divides by {now}, not by {before}.")
    # Where nothing shows the divisor inside the z-scores, it may have been either.
    is_open = convention.standardize and not is_inner and right != "1"
    if is_open and any(case.holds_if(divisor="1", std_divisor=each) for each in ("n-1", "n")):
        return Diagnosis("wrong-divisor", f"The sums were not divided by {_DIVISORS[right]}.")
    return None


def centring(case: Case) -> Diagnosis | None:
    reference = case.track.reference
    is_asked = reference.convention.center
    if not reference.problem.has_data or not case.holds_if(center=not is_asked):
        return None
    if is_asked:
        return Diagnosis("not-centered", "The means were not subtracted.")
    return Diagnosis("centered", "The means were subtracted, which the question does not ask for.")


def standardising(case: Case) -> Diagnosis | None:
    is_asked = case.track.reference.convention.standardize
    if not case.holds_if(standardize=not is_asked, std_divisor=None):
        return None
    if is_asked:
        return Diagnosis("not-standardized", "The features were not standardised.")
    sentence = "The features were standardised, which the question does not ask for."
    return Diagnosis("standardized", sentence)


def std_for_variance(case: Case) -> Diagnosis | None:
    places = [at for at in case.judged.missed if at[0] == at[1]]
    places = list(case.entries) if case.quantity == "eigenvalues" else places
    places = [at for at in places if case.entries[at].value > 0]
    if case.quantity in _VARIANCES and places and case.mended_by(lambda x, _: square(x), places):
        sentence = "This is a standard deviation: the variance is its square."
        return Diagnosis("std-for-variance", sentence)
    return None


def variance_for_std(case: Case) -> Diagnosis | None:
    if case.quantity == "std" and case.mended_by(lambda x, _: root(x)):
        sentence = "This is a variance: the standard deviation is its square root."
        return Diagnosis("variance-for-std", sentence)
    if case.quantity == "standardized":
        std = case.track.start("std", EXACT)[0]
        if case.mended_by(lambda x, at: x * std[at[1]]):
            sentence = "This divides by the variance, not by the standard deviation."
            return Diagnosis("variance-for-std", sentence)
    return None


def singular_values(case: Case) -> Diagnosis | None:
    reference = case.track.reference
    if case.quantity == "eigenvalues" and reference.problem.has_data:
        count = reference.analysis.divisor
        if case.mended_by(lambda x, _: square(x) / count):
            sentence = "These are the singular values. Square each, and apply the divisor."
            return Diagnosis("singular-values", sentence)
    if case.quantity == SHARES[0]:
        values = case.track.start("eigenvalues", EXACT)[0]
        scale = add(map(root, values)) ** 2 / add(values)
        if case.mended_by(lambda x, _: square(x) * scale):
            sentence = "These are shares of the singular values, not of the eigenvalues."
            return Diagnosis("singular-values", sentence)
    return None


def share_or_running_total(case: Case) -> Diagnosis | None:
    if case.quantity not in SHARES:
        return None
    other = SHARES[case.quantity == SHARES[0]]
    tracks = [
        replace(t, held={k: v for k, v in t.held.items() if k not in SHARES}, results={})
        for t in case.judged.tracks
    ]
    if judge(tuple(tracks), replace(case.judged.answer, quantity=other)).missed:
        return None
    if other == SHARES[1]:
        return Diagnosis("cumulative-as-share", "This is the running total, not the share itself.")
    return Diagnosis("share-as-cumulative", "This is the share itself, not the running total.")


def share_of_kept(case: Case) -> Diagnosis | None:
    if case.quantity not in SHARES:
        return None
    track, reference = case.track, case.track.reference
    values = track.start("eigenvalues", EXACT)[0]
    ranked = [values[rank] for rank in order(track, EXACT)]
    for count in dict.fromkeys((reference.analysis.k, len(case.entries))):
        held = add(ranked[:count]) / add(ranked)
        if count < reference.listed and case.mended_by(lambda x, _, by=held: x * by):  # type: ignore[misc]
            sentence = "This divides by the sum of the kept eigenvalues, not of all of them."
            return Diagnosis("share-of-kept", sentence)
    return None


def shares_out_of_order(case: Case) -> Diagnosis | None:
    if case.quantity != SHARES[0]:
        return None
    rising = dict(enumerate(reversed(order(case.track, case.precision))))
    if excused(replace(case.track, ranks=rising), case.answer).missed:
        return None
    return Diagnosis(
        "smallest-first", "The smallest share is given first, and PC1 has the largest."
    )


def swapped_entries(case: Case) -> Diagnosis | None:
    pairs: Iterable[tuple[Place, Place]] = combinations(case.suspects, 2)
    if case.quantity not in VECTORS:
        pairs = ((case.place, at) for at in sorted(case.judged.missed)[1:12])
    elif case.signs_that_mend():  # the commoner slip
        return None
    for a, b in pairs:
        if case.mends({a: case.entries[b], b: case.entries[a]}, (a, b)):
            return Diagnosis("swapped-entries", "Two entries have changed places.")
    return None


def lost_minus_sign(case: Case) -> Diagnosis | None:
    mended = [case.entries[at].value > 0 for at in case.signs_that_mend()]
    if not mended:
        return None
    sentence = "A minus sign is missing." if any(mended) else "There is a minus sign too many."
    return Diagnosis("lost-minus-sign", sentence)


def _transpositions(entry: Entry) -> Iterator[Entry]:
    text = (numeral_of(entry, percent=True) or "").partition("e")[0][:30]
    spots = [i for i, mark in enumerate(text) if mark.isdigit()]
    for i, j in pairwise(spots):
        if text[i] != text[j]:
            swapped = f"{text[:i]}{text[j]}{text[i + 1 : j]}{text[i]}{text[j + 1 :]}"
            value = entry.value * (numeral_value(swapped) / numeral_value(text))
            yield around(value, entry.places, entry.form)


def transposed_digits(case: Case) -> Diagnosis | None:
    """Two swapped digits land within the rounding too easily, so the match must be close."""
    tracks = case.judged.tracks
    step, faces = STEPS[case.quantity], [tracks[0], *(t.at_face_value() for t in tracks[1:])]
    for at in case.suspects:
        for entry in _transpositions(case.entries[at]):
            changed = case.entries | {at: entry}
            if any(at not in step.fit(track, changed, EXACT).missed for track in faces):
                return Diagnosis("transposed-digits", "Two digits have changed places.")
    return None


def missed_repeated_root(case: Case) -> Diagnosis | None:
    if case.quantity != "eigenvalues":
        return None
    links = case.fit.links
    space = space_of(case.track, case.precision, links[case.place[1]])
    if any(links[j] in space for _, j in case.entries.keys() - case.judged.missed):
        sentence = "One of your other eigenvalues is a repeated root, and belongs here too."
        return Diagnosis("missed-repeated-root", sentence)
    return None


def wrong_roots(case: Case) -> Diagnosis | None:
    before = [step.verdict for step in case.earlier if step.answer.quantity == "charpoly"]
    if case.quantity == "eigenvalues" and before in (["correct"], ["rounding"]):
        return Diagnosis("wrong-roots", "Your polynomial is right, but this is not a root of it.")
    return None


# Causes that explain a whole answer come before those that explain one entry.
DIAGNOSES = (
    divisor,
    raw_data_projected,
    mean_not_added,
    share_or_running_total,
    share_of_kept,
    same_direction,
    transposed_matrix,
    rows_sorted,
    wrong_eigenvalue,
    shares_out_of_order,
    not_normalized,
    not_orthogonal,
    sign_switched,
    centring,
    standardising,
    singular_values,
    std_for_variance,
    variance_for_std,
    missed_repeated_root,
    swapped_entries,
    lost_minus_sign,
    transposed_digits,
    wrong_roots,
)


def diagnose(case: Case) -> Diagnosis | None:
    # An answer that is only impossible is as near as ever after any change.
    if case.fault in ("degree", "zero") or not case.fit.missed:
        return None
    if found := too_few_digits(case) or sign_rule(case):
        return found
    if (part := case.excerpt()) is None:
        return None
    return next(filter(None, (diagnosis(part) for diagnosis in DIAGNOSES)), None)
