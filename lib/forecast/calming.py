"""Windows without their wild days. Each is judged from its own eight weeks alone."""

from dataclasses import dataclass

import numpy as np

from lib.checks import Array, Matrix, Vector
from lib.forecast.columns import Columns, described
from lib.forecast.models import Forecaster

WILD = 3  # Times the largest ordinary surprise, which nine days in ten stay within.
SHARE = 0.2  # A smaller change on the last day is believed at once.


def _median(values: Array, axis: int) -> Array:
    """Several times as fast as ``np.median`` on many short rows."""
    values, n = np.sort(values, axis), values.shape[axis]
    return (values.take((n - 1) // 2, axis) + values.take(n // 2, axis)) / 2


def _expected(X: Matrix) -> tuple[Matrix, Matrix]:
    """What the week before each day suggests for it, and what the week after does."""
    positive = (X > 0).all(axis=1, keepdims=True)  # Then the weekday is a factor.
    Z = np.log(X, out=X.copy(), where=positive)
    weeks = Z.reshape(len(X), -1, 7)
    shape = np.tile(_median(weeks - _median(weeks, 2)[..., None], 1), weeks.shape[1])
    rest = Z - shape
    # The days to come are taken to stay at the latest level.
    padded = np.hstack([rest[:, :1].repeat(7, axis=1), rest, rest[:, -2:-9:-1]])
    levels = _median(np.lib.stride_tricks.sliding_window_view(padded, 7, axis=1), 2)
    before, after = levels[:, 8:] + shape, levels[:, :-8] + shape
    after[:, 0] = rest[:, 1] + shape[:, 0]  # The last day can only confirm another.
    for each in before, after:
        np.exp(each, out=each, where=positive)
    return before, after


def without_wild_days(X: Matrix) -> Matrix:
    """Replace each day that is far from both the week before it and the week after.

    So a new level stays once it has lasted two days. The last day may be the first
    of one, and keeps as much of its surprise as is ordinary.
    """
    amounts = (X >= 0).all(axis=1, keepdims=True)  # Larger amounts vary more.
    Z, before, after = (
        np.where(amounts, np.sqrt(np.maximum(each, 0)), each)
        for each in (X, *_expected(X))
    )
    ordinary = np.quantile(np.abs(Z - before), 0.9, axis=1, keepdims=True)
    near = np.clip(Z, np.minimum(before, after), np.maximum(before, after))
    wild = np.abs(Z - near) > WILD * ordinary
    # A return to what is usual for the weekday, as after an outage, is believed.
    wild[:, 0] &= np.abs(Z[:, 0] - _median(Z[:, 7::7], 1)) > ordinary[:, 0]
    near[:, :1] += np.clip((Z - near)[:, :1], -ordinary, ordinary)
    near = np.where(amounts, near**2, near)
    wild[:, 0] &= np.abs(X - near)[:, 0] > SHARE * np.abs(near[:, 0])
    return np.where(wild & ~np.isclose(near, X, atol=0), near, X)


def _from_last_open_day(past: Matrix, closed: np.ndarray) -> Matrix:
    """Without wild days, for windows that end in this many ``closed`` days.

    Those only repeat the last open day, so they must not confirm it as a new level.
    """
    ago = np.arange(past.shape[1])
    back = ago + closed[:, None]
    back = np.where(back < len(ago), back, len(ago) - 7 + back % 7)  # Repeat a week.
    past = np.take_along_axis(past, back, axis=1)
    blocks = np.array_split(past, 1 + len(past) // 2048)  # To save memory.
    past = np.vstack([without_wild_days(block) for block in blocks])
    return np.take_along_axis(past, np.maximum(ago - closed[:, None], 0), axis=1)


@dataclass(frozen=True)
class Calming:
    """How a study's windows are prepared. Days are given by their numbers."""

    columns: Columns
    holidays: Vector
    closed: Vector

    def without_holidays(self, X: Matrix) -> Matrix:
        """The past days, where a holiday repeats the same day of the week before."""
        X = self.columns.read(X, self.columns.lags)
        past = X[:, : self.columns.lags].copy()
        for j in reversed(range(self.columns.lags - 7)):
            rows = np.isin(X[:, -1] - j - 1, self.holidays)
            past[rows, j] = past[rows, j + 7]
        return past

    def apply(self, X: Matrix) -> Matrix:
        """The windows without holidays and wild days."""
        past = self.without_holidays(X)
        others = np.asarray(X)[:, self.columns.lags :]
        days = others[:, -1:] - 1 - np.arange(self.columns.lags)
        past = _from_last_open_day(past, np.isin(days, self.closed).argmin(axis=1))
        return described(np.hstack([past, others]), self.columns)


@dataclass(frozen=True)
class Calmed:
    """A ``model`` of calm windows, as a forecaster of the study's own."""

    model: Forecaster
    calming: Calming

    def predict(self, X: Matrix) -> Vector:
        return self.model.predict(self.calming.apply(X))
