"""The models that a study compares. Each is one record, which knows how to fit it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from lib.checks import Matrix, Vector
from lib.forecast.contests import job_at_rate, pick_rates
from lib.forecast.models import Forecaster, Line, Repeat
from lib.forecast.networks import Shape
from lib.forecast.planning import LAGS, WINDOW, Plan
from lib.forecast.recency import (
    fading,
    fit_median,
    fit_running_level,
    fit_weights,
    remembered,
    with_week,
)
from lib.forecast.squeezing import squeezed, unsqueezed
from lib.forecast.windowing import Windows

Fit = Callable[[Windows], Forecaster]
NETWORK_LAGS = 28
LARGEST = 7  # Times the level, which is all that a day of the last week can be.
USUAL_WEIGHT = 0.2  # The size expected of the weight of the same day last week.


class Key(NamedTuple):
    """Which model it is. ``weekday`` marks a variant that is also told the weekday.

    A line with no ``lags`` reads running levels instead.
    """

    family: Literal[
        "baseline", "constant", "median", "level", "line", "network", "best few"
    ]
    lags: int = 0
    weekday: bool = False
    layers: int = 0
    width: int = 0


YESTERDAY = Key("baseline", 1)


@dataclass(frozen=True)
class Candidate:
    """How to ``fit`` a model to calm windows, and that fit to the training days."""

    key: Key
    parameters: int
    fit: Fit
    model: Forecaster
    levelled: bool = False
    rate: float | None = None


@dataclass(frozen=True)
class Inputs:
    """What a model sees: the past days times ``basis``, then the ``calendar`` columns.

    The days are in units of ``size`` or, without one, of each window's level. With
    ``logs`` they are squeezed too, so that a weekday or a holiday acts as a factor.
    """

    basis: Matrix
    calendar: np.ndarray
    size: float | None
    logs: bool

    @classmethod
    def of(
        cls, data: Windows, basis: Matrix, dated: bool, levelled: bool, logs: bool
    ) -> "Inputs":
        """With the calendar inputs that these days show often enough to learn."""
        often = np.count_nonzero(data.X[:, WINDOW:-1], axis=0) >= 2
        often[:-1] &= dated  # The last is the yearly input, which every model gets.
        size = None if levelled else float(np.abs(data.y).mean()) or 1.0
        return cls(basis, WINDOW + np.flatnonzero(often), size, logs)

    def unit(self, X: Matrix) -> Vector:
        if self.size is None:
            return np.abs(X[:, :7]).mean(axis=1)
        return np.full(len(X), self.size)

    def _scaled(self, values: Matrix, X: Matrix) -> Matrix:
        unit = self.unit(X)[:, None]
        values = values / np.where(unit > 0, unit, np.inf)
        values = values.clip(-LARGEST, LARGEST) if self.size is None else values
        return squeezed(values) if self.logs else values

    def unscaled(self, values: Vector, X: Matrix) -> Vector:
        if not self.logs:
            return self.unit(X) * values
        most = LARGEST * np.abs(X[:, :WINDOW]).max(axis=1)  # A logarithm can run away.
        return np.clip(self.unit(X) * unsqueezed(values), -most, most)

    def read(self, X: Matrix) -> Matrix:
        past = self._scaled(X[:, :WINDOW], X) @ self.basis
        return np.hstack([past, X[:, self.calendar]])

    def examples(self, data: Windows) -> Windows:
        y = self._scaled(data.y[:, None], data.X)[:, 0]
        return Windows(self.read(data.X), y, data.days)


@dataclass(frozen=True)
class _Reading:
    """A model of these inputs, as a forecaster of calm windows."""

    model: Forecaster
    inputs: Inputs

    def predict(self, X: Matrix) -> Vector:
        return self.inputs.unscaled(self.model.predict(self.inputs.read(X)), X)


class _WeekdayMedian:
    """The median of the same weekday in the last four weeks."""

    def predict(self, X: Matrix) -> Vector:
        return np.median(X[:, 6:28:7], axis=1)


def simple(train: Windows) -> list[Candidate]:
    """Baselines, medians and running levels."""
    fits: dict[tuple[Key, int], Fit] = {
        (YESTERDAY, 0): lambda _: Repeat(1),
        (Key("baseline", 7), 0): lambda _: Repeat(7),
        (Key("constant"), 1): fit_median,
        (Key("median"), 0): lambda _: _WeekdayMedian(),
        (Key("level"), 1): partial(fit_running_level, weekday=False),
        (Key("level", weekday=True), 2): partial(fit_running_level, weekday=True),
    }
    return [Candidate(*each, fit, fit(train)) for each, fit in fits.items()]


def _fit_line(
    lags: int, dated: bool, levelled: bool, logs: bool, data: Windows
) -> _Reading:
    if lags:  # The longer ago, in weeks or else in days, the smaller a weight.
        basis, ago = np.eye(WINDOW, lags), np.arange(1, lags + 1)
        doubts = np.select([ago == 1, ago % 7 == 0], [0.1, ago / 7], ago)
    else:  # Yesterday, a quick and a slow level, and tomorrow's lead over its week.
        lead = with_week(0.3, 0.25) - fading(0.3)
        basis = np.column_stack([fading(1), fading(0.3), fading(0.05), lead])
        doubts = np.full(4, 0.16)
    data, counts = remembered(data)
    inputs = Inputs.of(data, basis, dated, levelled, logs)
    seen = inputs.examples(data)
    mild = np.full(len(inputs.calendar), 1 / (np.ptp(seen.y) or 1) ** 2)
    counts = counts * np.where(inputs.unit(data.X) > 0, 1, 1e-9)
    penalties = np.r_[doubts / USUAL_WEIGHT**2, mild]
    w = fit_weights(np.asarray(seen.X), seen.y, counts, penalties)
    return _Reading(Line(w[:-1], w[-1]), inputs)


def line(key: Key, days: Plan, train: Windows, levelled: bool, logs: bool) -> Candidate:
    dated = key.weekday or days.country is not None
    fit = partial(_fit_line, key.lags, dated, levelled, logs)
    model = fit(train)
    return Candidate(key, model.inputs.read(train.X[:1]).size + 1, fit, model, levelled)


def lines(days: Plan, train: Windows, levelled: bool) -> list[Candidate]:
    """A line for each lag. Without holidays, the short ones also try the weekday."""
    keys = [Key("line", lags) for lags in LAGS if lags <= days.lags]
    if days.country is None:
        keys += [Key("line", lags, weekday=True) for lags in LAGS[:2]]
    return [line(key, days, train, levelled, logs=levelled) for key in keys]


def networks(
    days: Plan,
    train: Windows,
    validation: Windows,
    levelled: bool,
    shapes: Sequence[Shape],
    steps: int,
    **settings: Any,
) -> list[Candidate]:
    """A network of each shape, at the rate that the validation days pick for it."""
    basis = np.eye(WINDOW, min(days.lags, NETWORK_LAGS))

    def fit(shape: Shape, rate: float, data: Windows) -> Forecaster:
        inputs = Inputs.of(data, basis, True, levelled, logs=levelled)
        job = job_at_rate(inputs.examples(data), shape, 0, rate, steps)
        return _Reading(job(), inputs)

    inputs = Inputs.of(train, basis, True, levelled, logs=levelled)
    periods = inputs.examples(train), inputs.examples(validation)
    tuned = pick_rates(*periods, shapes, steps, **settings)
    return [
        Candidate(
            Key("network", layers=shape[0], width=shape[1]),
            best.model.net.parameter_count,
            partial(fit, shape, best.rate),
            _Reading(best.model, inputs),
            levelled,
            best.rate,
        )
        for shape, best in zip(shapes, tuned.values(), strict=True)
    ]
