"""The study's test error on public series, beside two rivals on the same days.

The rivals are the stronger baseline and statsmodels' exponential smoothing.
``--tuning`` shows the series that the settings came from.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from series import FURTHER, load
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from lib.forecast import BASELINES, Study, error, study

SHORT = 170  # Days.
COLUMNS = ["÷ baseline", "÷ smoothing", "Held"]


def smoothing(result: Study) -> pd.Series:
    """One-day forecasts by the form of smoothing that does best on validation.

    Each form, with or without a damped trend and a weekly season, is fitted on the
    training days. A gap repeats the day before it.
    """
    days, y = result.plan, result.series.ffill().dropna()
    weekdays = set(days.everything.days.day_of_week)
    y = y[pd.DatetimeIndex(y.index).day_of_week.isin(weekdays)]
    values, known = (
        y.to_numpy() / y.iloc[:28].abs().mean(),
        y.index <= days.train.days[-1],
    )
    found = []
    for trend in {}, {"trend": "add", "damped_trend": True}:
        for season in {}, {"seasonal": "add", "seasonal_periods": len(weekdays)}:
            with warnings.catch_warnings(action="ignore"):
                fit = ETSModel(values[known], **trend, **season).fit(disp=False)
                run = ETSModel(values, **trend, **season).smooth(fit.params)
            forecasts = pd.Series(run.fittedvalues, y.index) * y.iloc[:28].abs().mean()
            found.append(forecasts.clip(lower=0) if y[known].min() >= 0 else forecasts)
    return min(found, key=lambda f: (f - y)[days.validation.days].abs().mean())


def measure(series: pd.Series) -> list[float]:
    """The error as a share of each rival's, and the share of days within the range."""
    result = study(series, workers=1)
    test = result.plan.test
    ours = error(result.model, test)
    baseline = min(error(model, test) for model in BASELINES.values())
    smoothed = np.abs(smoothing(result)[test.days] - test.y).mean()
    return [ours / baseline, ours / smoothed, result.outcome.held]


def show(name: str, days: str, figures: list[float], digits: int) -> None:
    cells = " | ".join(f"{figure:.{digits}f}" for figure in figures)
    print(f"| {name} | {days} | {cells} |", flush=True)


def main() -> None:
    headings = " | ".join(COLUMNS)
    print(f"| Series | Days | {headings} | Last {SHORT} days: {headings} |")
    print("|---|" + "--:|" * 7)
    rows = {}
    for name, series in load("--tuning" in sys.argv).items():
        rows[name] = measure(series) + measure(series.iloc[-SHORT:])
        show(name, f"{len(series):,}", rows[name], 2)
    table = pd.DataFrame(rows, COLUMNS * 2).T
    first = table.loc[[n for n in rows if " + " not in n and n not in FURTHER]]
    for name, part in (f"Mean, first {len(first)}", first), ("Mean, all", table):
        geometric = np.exp(np.log(part.to_numpy()).mean(axis=0))
        show(name, "", [*np.where(part.columns == "Held", part.mean(), geometric)], 3)


if __name__ == "__main__":
    main()
