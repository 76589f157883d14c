import random

import pytest

from gate.history import calibrate as fitting
from gate.history.calibrate import Peaks, calibrate
from gate.model import Counts
from gate.policy.load import preset

DEFAULT = preset("default").thresholds


def wide(*counts):
    return Peaks(Counts(*counts), Counts(*counts))


def narrow(processes):
    return Peaks(Counts(1, 9), Counts(1, 9, processes))


def blocked(peaks, limits):
    return fitting.blocked(peaks, limits, DEFAULT["critical"])


def history(chance, length, scale):
    """Heavy-tailed counts that move together, with a third of the changes reaching nothing."""
    sizes = [chance.lognormvariate(0, 1.3) * scale * (chance.random() > 0.3) for _ in range(length)]
    return [wide(*(int(size * weight * chance.uniform(0.5, 1.5)) for weight in (1, 4, 0.2, 0.2))) for size in sizes]


@pytest.mark.parametrize("rate", [0, 0.02, 0.05, 0.2])
def test_the_target_is_met_from_below(rate):
    peaks = history(random.Random(1), 200, 30)
    assert blocked(peaks, DEFAULT["critical"]) > 60
    assert rate * 200 - 7 <= blocked(peaks, calibrate(peaks, DEFAULT, rate)["critical"]) <= rate * 200


def test_later_changes_are_seldom_blocked_at_twice_the_target():
    chance = random.Random(2)
    fitted = [calibrate(history(chance, 100, 30), DEFAULT, 0.05)["critical"] for _ in range(100)]
    later = [blocked(history(chance, 100, 30), limits) for limits in fitted]
    assert 2 <= sum(later) / 100 <= 5
    assert sum(count > 10 for count in later) <= 3


def test_it_is_tighter_than_the_default_only_when_asked():
    peaks = history(random.Random(3), 200, 1)
    assert calibrate(peaks, DEFAULT, 0.05) == DEFAULT
    tight = calibrate(peaks, DEFAULT, 0.05, tighten=True)
    assert 4 <= blocked(peaks, tight["critical"]) <= 10
    for count, limit in tight["critical"].items():
        assert tight["medium"].get(count, 0) <= tight["high"][count] <= limit <= DEFAULT["critical"][count]


def test_broken_changes_use_up_at_most_half_of_the_allowance():
    peaks = [wide(direct) for direct in range(200)]
    stopped = [blocked(peaks, calibrate(peaks, DEFAULT, 0.05, broken=n)["critical"]) for n in (0, 2, 50)]
    assert stopped == [7, 5, 3]


def test_only_the_loud_count_moves():
    limits = calibrate([wide(1, 1, 0, 8)] * 50, DEFAULT, 0.05)
    assert limits["critical"] == DEFAULT["critical"] | {"modules": 11}
    assert limits["high"] == DEFAULT["high"] | {"modules": 7}


@pytest.mark.parametrize("peaks", [[], [wide(500, 500)] * 9, [wide()] * 50])
def test_a_history_that_says_little_keeps_the_default(peaks):
    assert calibrate(peaks, DEFAULT, 0.05, tighten=True) == DEFAULT


@pytest.mark.parametrize("tighten", [False, True])
def test_narrow_radii_alone_move_no_limit(tighten):
    assert calibrate([narrow(40)] * 50, DEFAULT, 0.05, tighten=tighten) == DEFAULT


def test_a_raised_limit_stops_no_narrow_radius_that_the_default_passes():
    peaks = [wide(1, 90, 8)] * 30 + [narrow(40)] + [wide()] * 69
    limits = calibrate(peaks, DEFAULT, 0.05)["critical"]
    assert (limits["processes"], blocked(peaks, limits)) == (51, 0)


def test_a_limit_stays_where_its_changes_are_stopped_anyway():
    peaks = [wide(100 + n, 1, 9) for n in range(4)] + [wide(40)] * 30 + [wide()] * 166
    assert calibrate(peaks, DEFAULT, 0.05)["critical"] == DEFAULT["critical"] | {"direct": 51}
