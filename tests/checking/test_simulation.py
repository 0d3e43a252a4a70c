"""Simulated hand work. `python -m tests.checking.test_simulation COUNT SEED` makes a long trial."""

import sys

import pytest

import exactpca
from tests.checking import answers
from tests.checking.person import script

UNSEEN = 0.02  # unseen rounding that moves a step by more of its scale is a mistake by the rules


def misjudged(seeds, shows, slips):
    """The seeds of the scripts whose first mistake is not where it was made, in two lists:
    where unseen rounding stays within the rules, and where it does not."""
    within, beyond = [], []
    for seed in seeds:
        work = script(seed, shows, slips)
        report = exactpca.check(work.data, work.text, standardize=work.standardize)
        if report.first_mistake != work.slip:
            (beyond if work.drift > UNSEEN else within).append(seed)
    return within, beyond


def with_verdict(seeds, make, verdict):
    made = ((seed, *make(seed)) for seed in seeds)
    return [s for s, table, given, work in made if check(table, given, work).verdict == verdict]


def check(table, options, work):
    return exactpca.check(table, work, **options)


def misnamed(seeds):
    made = ((seed, *answers.with_a_cause(seed)) for seed in seeds)
    return [seed for seed, *case, code in made if check(*case).items[0].diagnosis != code]


@pytest.mark.parametrize("shows", ["all", "some", "one"])
def test_honest_work_raises_no_alarm(shows):
    assert misjudged(range(150), shows, slips=False)[0] == []


def test_honest_work_with_close_eigenvalues_or_truncated_products_raises_no_alarm():
    assert misjudged(
        [12057, 12336, 14644, 15318, 17352, 505714, 506909, 709911], "all", slips=False
    ) == ([], [])


@pytest.mark.parametrize("shows", ["all", "some"])
def test_slips_are_placed_at_their_step(shows):
    assert len(misjudged(range(1000, 1150), shows, slips=True)[0]) <= 1


def test_one_value_out_of_line_is_found_though_the_components_are_wide_open():
    assert misjudged([362, 386], "some", slips=True) == ([], [])


def test_the_true_value_is_correct_at_any_number_of_places():
    reports = (check(*answers.properly_rounded(seed)) for seed in range(300))
    assert {report.items[0].verdict for report in reports} == {"correct"}


def test_no_answer_passes_that_is_a_tenth_off():
    assert with_verdict([*range(400), 653, 1410, 3203], answers.a_tenth_off, "correct") == []


def test_bare_answers_from_two_place_working_pass():
    assert len(with_verdict(range(300), answers.from_two_places, "mistake")) <= 3


def test_a_named_cause_is_the_one_that_was_planted():
    assert misnamed([*range(100), 501066, 501526, 505081, 700423]) == []


if __name__ == "__main__":
    count, first = map(int, sys.argv[1:])
    seeds = range(first, first + count)
    print("a tenth off, and passed:", with_verdict(seeds, answers.a_tenth_off, "correct"))
    print("two places, and refused:", len(with_verdict(seeds, answers.from_two_places, "mistake")))
    print("causes misnamed:", misnamed(seeds))
    for shows, slips in [("all", 0), ("some", 0), ("one", 0), ("all", 1), ("some", 1)]:
        within, beyond = misjudged(seeds, shows, bool(slips))
        what = "slips not placed" if slips else "false alarms"
        print(f"{shows} shown, {what}: {len(within)} {within}, and {len(beyond)} beyond 2%")
