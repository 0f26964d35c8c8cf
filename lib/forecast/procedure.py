"""The procedure that a study judges: fit on all that is known, choose, and forecast.

It is run on every validation day and test day, and then on the day ahead.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lib.bootstrap import mean_interval
from lib.checks import Matrix, Vector
from lib.forecast.candidates import (
    YESTERDAY,
    Candidate,
    Key,
    line,
    lines,
    networks,
    simple,
)
from lib.forecast.choosing import middle_mean, shares
from lib.forecast.models import Forecaster, daily_errors
from lib.forecast.networks import Shape
from lib.forecast.planning import Plan, day_numbers
from lib.forecast.windowing import Windows
from lib.parallel import run_all

PROBE = (1, 100)  # The shape that decides for all whether to divide by the level.


def _fit_of(X: Matrix, starts: Sequence[float] | Vector) -> np.ndarray:
    """For each window, the last of these days that has come, or else the first."""
    return np.maximum(np.searchsorted(starts, X[:, -1], side="right") - 1, 0)


@dataclass(frozen=True)
class Refitted:
    """One candidate, as it was on each window's day. ``fits`` are by their first day.

    Up to the day ``negative``, the series has no value below zero, nor any forecast.
    """

    fits: dict[float, Forecaster]
    negative: float

    def predict(self, X: Matrix) -> Vector:
        which, found = _fit_of(X, list(self.fits)), np.empty(len(X))
        for place, model in enumerate(self.fits.values()):
            if (rows := which == place).any():
                found[rows] = model.predict(X[rows])
        return np.where(X[:, -1] <= self.negative, np.maximum(found, 0), found)


@dataclass(frozen=True)
class BestFew:
    """The ``models``, each with its share in the forecast for each of the ``days``."""

    models: dict[Key, Refitted]
    days: Vector
    shares: Matrix

    def predict(self, X: Matrix) -> Vector:
        each = np.column_stack([model.predict(X) for model in self.models.values()])
        return middle_mean(each, self.shares[_fit_of(X, self.days)])

    @property
    def latest(self) -> list[Key]:
        """The models that make the last forecast, the weightiest first."""
        last = dict(zip(self.models, self.shares[-1], strict=True))
        return sorted(filter(last.get, last), key=lambda key: -last[key])


def prepare(
    days: Plan, calm: Windows, shapes: Sequence[Shape], steps: int, **settings: Any
) -> list[Candidate]:
    """All the candidates, with the settings that the validation days pick."""
    train = calm[: len(days.train)]
    validation = calm[len(train) :][: len(days.validation)]

    def better(family: Callable[..., list[Candidate]]) -> list[Candidate]:
        """Without level scaling a model is lost if the level moves: ask for a tenth."""
        ways = family(levelled=True), family(levelled=False)
        scaled, plain = (
            min((daily_errors([each.model], validation) for each in way), key=np.mean)
            for way in ways
        )
        return ways[mean_interval(0.9 * scaled - plain).low > 0]

    # Neither a level nor a logarithm suits a series that crosses zero.
    ways, amounts = partial(lines, days, train), bool(train.y.min() >= 0)
    found = simple(train) + (better(ways) if amounts else ways(levelled=False))
    # This line can return to the series' usual size, which level scaling forgets.
    found.append(line(Key("line", weekday=True), days, train, False, logs=amounts))
    if days.has_networks:
        tune = partial(networks, days, train, validation, steps=steps, **settings)
        (probe,) = better(partial(tune, shapes=[PROBE]))
        tuned = [probe] if PROBE in shapes else []
        if rest := [shape for shape in shapes if shape != PROBE]:
            tuned += tune(levelled=probe.levelled, shapes=rest)
        found += sorted(tuned, key=lambda each: each.key)
    return found


def replay(
    days: Plan,
    calm: Windows,
    candidates: Mapping[Key, Candidate],
    holidays: Vector,
    negative: float,
    **settings: Any,
) -> BestFew:
    """Live through the days after training. ``calm`` ends with the day ahead."""
    numbers, first, ahead = day_numbers(calm.days), len(days.train), len(calm) - 1
    test = first + len(days.validation)
    every = 7 * min(1 + first // 250, 4)
    rows = [*range(first, test, every)[1:], *range(test, ahead, every), ahead]
    models = {}
    for key, each in candidates.items():
        again = [] if key.family == "network" else rows
        fits = {numbers[row]: each.fit(calm[:row]) for row in again}
        models[key] = Refitted({numbers[first]: each.model, **fits}, negative)

    def retrain(keys: Iterable[Key], row: int) -> None:
        """A network takes longer, so it learns anew only for the test and for today."""
        nets = [key for key in keys if key.family == "network"]
        jobs = {key: partial(candidates[key].fit, calm[:row]) for key in nets}
        for key, model in run_all(jobs, **settings).items():
            models[key].fits[numbers[row]] = model

    retrain(models, test)
    later = calm[first:]
    forecasts = np.column_stack([model.predict(later.X) for model in models.values()])
    families = np.array([key.family for key in models])
    # Only a model that has the calendar can see a holiday coming.
    dated = np.isin(families, ["line", "network"])
    able = dated | ~np.isin(numbers[first:], holidays)[:, None]
    plain = np.isin(families, ["baseline", "constant"])
    weights = shares(forecasts, later.y, plain, able, list(models).index(YESTERDAY))
    found = BestFew(models, numbers[first:], weights)
    retrain(found.latest, ahead)
    return found
