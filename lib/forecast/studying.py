"""From a daily series to a comparison of models and a forecast, as plain data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lib.checks import Vector
from lib.forecast.calming import Calmed, Calming
from lib.forecast.candidates import Candidate, Key
from lib.forecast.choosing import reaches, without_round_off
from lib.forecast.models import Forecaster
from lib.forecast.planning import WINDOW, Note, Plan, day_numbers, plan
from lib.forecast.procedure import prepare, replay
from lib.forecast.refusals import Refusal
from lib.forecast.verdict import Comparison, cautions, compare, odd_days
from lib.forecast.windowing import Day, Windows, daily

SHAPES = [(1, 10), (1, 100), (1, 1000), (2, 100), (3, 100), (4, 100)]
STEPS = 600
BEST_FEW = Key("best few")


@dataclass(frozen=True, repr=False)
class Outcome:
    """All that a study found, without words.

    ``errors[key][period]`` is a mean absolute error, and ``best`` is the candidate
    with the lowest on validation. ``model`` is the procedure, and ``chosen`` its
    row. ``members`` make the forecast. ``daily`` has each ``forecast`` from the
    first validation day to the day ahead, with the ``low`` and ``high`` of its
    range. ``yearly`` has the days that stand out every year, and ``warning`` names
    odd days that the forecast does not follow.
    """

    series: pd.Series
    plan: Plan
    candidates: dict[Key, Candidate]
    errors: dict[Key, dict[str, float]]
    best: Key
    chosen: Key
    members: list[Key]
    model: Forecaster
    daily: pd.DataFrame
    comparisons: dict[str, Comparison]
    yearly: pd.DatetimeIndex
    warning: Note | None
    notes: list[Note]

    @property
    def forecast(self) -> float:
        return float(self.daily.forecast.iloc[-1])

    @property
    def held(self) -> float:
        """The share of the test days that fell within their range."""
        test, y = self.daily.loc[self.plan.test.days], self.plan.test.y
        return float(np.mean((test.low <= y) & (y <= test.high)))


def _holidays(days: Plan) -> tuple[pd.DatetimeIndex, pd.DatetimeIndex]:
    """The calendar's days and the yearly ones, unless they have been like any other.

    Days can stand out twice by chance, so the yearly ones need a record first.
    """
    before = days.everything[: -len(days.test)]
    changes = np.abs(before.y - np.median(before.X[:, 6:WINDOW:7][:, :3], axis=1))

    def proved(dates: pd.DatetimeIndex, fewest: int) -> pd.DatetimeIndex:
        seen = changes[before.days.isin(dates)]
        ordinary = len(seen) and np.median(seen) <= 2 * np.median(changes)
        return dates[:0] if ordinary or len(seen) < fewest else dates

    return proved(days.unusual, 0), proved(days.yearly, 3)


def run_study(
    series: pd.Series, test_start: Day | None, country: str | None, **settings: Any
) -> Outcome:
    """Run the procedure on each day after training, and judge it on the test days."""
    series = daily(series)
    days = plan(series, test_start, country)
    if series.nunique() == 1:
        raise Refusal("constant", value=series.max())
    if np.ptp(days.train.y) == 0:
        raise Refusal("constant at first", day=days.train.days[-1])

    past, ahead = days.everything, days.ahead
    X, y = np.vstack([past.X, ahead.X]), np.r_[past.y, np.nan]
    unusual, yearly = _holidays(days)
    holidays = unusual.union(yearly)
    calming = Calming(past.columns, day_numbers(holidays), days.closed)
    calm = Windows(calming.apply(X), y, past.days.union(ahead.days), past.extra)
    candidates = {c.key: c for c in prepare(days, calm, SHAPES, STEPS, **settings)}
    negative = day_numbers(pd.DatetimeIndex(series.index[series < 0])).min(
        initial=np.inf
    )
    procedure = replay(days, calm, candidates, calming.holidays, negative, **settings)

    # The baselines are scored as anyone would use them, on the days as they were.
    forecasts = {
        key: model.predict(X if key.family == "baseline" else calm.X)
        for key, model in procedure.models.items()
    }
    first, test = len(days.train), len(past) - len(days.test)
    ours = np.r_[np.full(first, np.nan), procedure.predict(calm.X[first:])]
    alone = [k for k in procedure.latest if (forecasts[k] == ours)[test:].all()]
    chosen, forecasts[BEST_FEW] = (alone or [BEST_FEW])[0], ours

    def misses(rows: slice) -> dict[Key, Vector]:
        return {key: without_round_off(f, y)[rows] for key, f in forecasts.items()}

    bounds = slice(first), slice(first, test), slice(test, -1)
    periods = dict(zip(days.periods, map(misses, bounds), strict=True))
    errors = {
        key: {name: float(each[key].mean()) for name, each in periods.items()}
        for key in forecasts
    }
    ours = ours[first:]
    reach = reaches(ours, y[first:], calm.X[first:, :WINDOW])
    low = np.where(
        procedure.days <= negative, np.maximum(ours - reach, 0), ours - reach
    )
    ranges = {"forecast": ours, "low": low, "high": ours + reach}
    (last_weeks,) = calming.without_holidays(ahead.X)
    calm_weeks = np.asarray(calm.X)[-1, :WINDOW]
    warning = odd_days(series, ahead.days[0], holidays, last_weeks, calm_weeks)
    return Outcome(
        series, days, candidates, errors,
        min(candidates, key=lambda key: errors[key]["validation"]),
        chosen, procedure.latest, Calmed(procedure, calming),
        pd.DataFrame(ranges, calm.days[first:]),
        compare(chosen, periods["validation"], periods["test"], days.has_flat_test),
        yearly, warning, list(cautions(series, days)),
    )  # fmt: skip
