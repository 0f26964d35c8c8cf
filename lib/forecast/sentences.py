"""Every sentence that the reader and the study can say, each one whole."""

REFUSALS = {
    "encoding": "The file's encoding is unknown, or is not the one given; save it as "
    "CSV UTF-8, or name it, as in {gbk} for simplified Chinese (others are big5 for "
    "traditional Chinese, cp932 Japanese, cp949 Korean, cp874 Thai, cp1258 "
    "Vietnamese, cp1252 Western European, cp1250 Central European, cp1257 Baltic, "
    "cp1251 Cyrillic, cp1253 Greek, cp1254 Turkish, cp1255 Hebrew and cp1256 Arabic).",
    "unnamed": "The column is shown as {name} because the file's encoding is unknown; "
    "to get its name, add the encoding, as in {gbk} for simplified Chinese, or save "
    "the file as CSV UTF-8.",
    "limit of MB": "The file is over the limit of {limit} MB; keep only the dates and "
    "the values.",
    "limit of unpacked MB": "The workbook is over the limit of {limit} MB when "
    "unpacked; keep only the dates and the values.",
    "limit of cells": "The file is over the limit of {limit:,} cells; keep only the "
    "dates and the values.",
    "limit of columns": "The file is over the limit of {limit:,} columns; keep only "
    "the dates and the values.",
    "backslash": 'A backslash in the path was misread; write it as r"C:\\data\\a.csv".',
    "unopened": "{path} cannot be opened ({why}); check the path.",
    "old workbook": "The file is an old .xls workbook or has a password; save it as "
    ".xlsx or CSV, without a password.",
    "empty": "The file is empty; it needs a date and a value for each day.",
    "not text": "The file is not text; save the table as CSV or .xlsx.",
    "packed": "The file is compressed with {kind}; unpack it, and save the table as "
    "CSV if it is not one.",
    "web page": "The file is a web page (HTML), whatever its name says; if it shows "
    "the table, open it in a spreadsheet and save it as CSV, and otherwise download "
    "the data again.",
    "other format": "The file is in the format {kind}, which cannot be read; save or "
    "export the table as CSV.",
    "open quote": "Row {row} has a quotation mark that is not closed, or a very long "
    "cell; if the file was cut short, download it again, and otherwise correct that "
    "cell.",
    "cut": "Row {row} stops before its last cells; if the file was cut short, download "
    "it again, and otherwise complete the row.",
    "damaged": "The file is a damaged workbook or another kind of zip archive; unpack "
    "it, or save the table as CSV or .xlsx.",
    "both orders": "Row {a} has the day first ({first}) but row {b} has the month "
    "first ({second}); write all the dates in one order.",
    "which order": "The date {cell} in row {row} is ambiguous; add {dayfirst} if it "
    "is {dmy}, or {monthfirst} if it is {mdy}.",
    "bad date": "Row {row}: {cell} is not a valid date; correct it.",
    "other order": "Row {row}: {cell} is not a date in that order; use {other}.",
    "century": "Row {row}: the century is unclear; write the years with four digits.",
    "swapped": "Row {row}: a spreadsheet seems to have swapped day and month in this "
    "and other dates; use the original export.",
    "out of line": "Row {row}: {cell}, read as {day}, is out of line with the dates "
    "around it; correct its day, month or year or, if it is right, write all the "
    "dates like 2021-03-15 and sort the rows.",
    "wrong year": "Row {row}: the dates jump from {before} to {day}, against the "
    "order of the rows; correct the years on the side that is wrong or, if both are "
    "right, sort the rows.",
    "era": "Row {row}: the year in {cell} seems to be of another calendar, such as "
    "the Thai Buddhist one, which is 543 years ahead; export the dates in the Western "
    "(Gregorian) calendar.",
    "which zone": "Row {row}: {cell} is a time in UTC, so its day depends on the "
    "place; add the data's time zone, as in {berlin}, or {utc} to keep the dates as "
    "written.",
    "no such zone": "No time zone is named {name}; give a region and a city, as in "
    "{berlin}.",
    "no values": "Column {name} has no values; fill it in.",
    "formula": "Row {row}: the formula in column {name} has no saved result; "
    "recalculate the file in a spreadsheet and save it again.",
    "bad number": "Row {row}: {cell} in column {name} is not a number; correct it, or "
    "add {missing} if it means that there is no value.",
    "suffix": "Row {row}: {cell} in column {name} has the suffix {suffix}; write the "
    "numbers out in full, all in one unit and without letters.",
    "not plain": "Row {row}: {cell} in column {name} is not a plain number; write it "
    "as one (for a duration, the number of minutes).",
    "two units": "Column {name} has one unit in row {a} ({x}) but another in row {b} "
    "({y}); use one throughout.",
    "both marks": "Column {name} has a decimal point in row {a} ({point}) but a "
    "decimal comma in row {b} ({comma}); use one throughout.",
    "other mark": "Row {row}: {cell} has the other decimal mark; use {decimal}.",
    "which mark": "Row {row}: {cell} is ambiguous; add {point} if it is {a:g}, or "
    "{comma} if it is {b:g}.",
    "code": "Row {row}: {value:.12g} looks like a code for a missing value; add "
    "{missing} if it is one, or {real} if it is a real value.",
    "no value column": "No value column among {names}; the file needs a number for "
    "each date.",
    "which column": "Several columns could hold the values: {names}; choose one, as "
    "in {column}.",
    "no such column": "No value column is named {name}; choose from {names}, as in "
    "{column}.",
    "several sheets": "Several sheets hold dated rows: {names}; save the one you want "
    "as its own file, or choose a column that only it has.",
    "several dates": "Several columns hold different dates: {names}; give only the "
    "one to use the header 'Date', or delete the others.",
    "sideways": "No date column: the dates run along row {row}; transpose the table, "
    "so that each day has a row.",
    "one cell": "No date column: row {row} is all in one cell; put the date and the "
    "value in separate columns.",
    "periods": "The rows are monthly or weekly; export daily data instead.",
    "header only": "The file is empty below its header; it needs a row a day.",
    "no dates": "No date column among {names}; the file needs a column of whole dates "
    "such as 2021-03-15 (in a spreadsheet, format day numbers as dates).",
    "bad mark": "Write {point} or {comma}, or leave it out.",
    "bad order": "Write {dayfirst} or {monthfirst}, or leave it out.",
    "several tables": "The file holds several tables, and another starts at row "
    "{row}; keep only one.",
    "extra cell": "Row {row} seems to have a cell too many; if a number or a "
    "text contains {separator}, put it in double quotes.",
    "short row": "Row {row} has too few cells for the header, and spaces do not show "
    "which is blank; write NA in blank cells and no space within a name, or save the "
    "table as CSV.",
    "span": "The dates in row {a} and row {b} are over the limit of {limit:,} days "
    "apart; check their years.",
    "sparse": "The rows are {days:.0f} days apart; export daily data instead.",
    "weekly": "The rows are a week apart (weekly); export daily data instead.",
    "monthly": "The rows are a month apart (monthly); export daily data instead.",
    "stray": "Row {row}: {day} is {gap:,.0f} days from the nearest other date; "
    "correct its year or delete the row.",
    "hourly": "The rows are hourly or otherwise less than a day apart, as rows {a} "
    "and {b} show; export daily data instead.",
    "two times": "There are two rows on one day, {day}, at different times (rows {a} "
    "and {b}); if one belongs to the day before or after, change its date, and "
    "otherwise combine them.",
    "two values": "There are several rows a day: rows {a} and {b} give {day} the "
    "values {x} and {y}; keep one row a day.",
    "youtube": "There are several rows a day, one per {name} (rows {a} and "
    "{b}), and their sum may not be the whole; export the daily totals (YouTube's "
    "Totals.csv).",
    "categories": "There are several rows a day, which differ in {name} (rows {a} and "
    "{b}), and their sum may not be the whole; export the daily totals.",
    "dated total": "Row {row} is a total, not a day; delete it.",
    "bad label": "Row {row}: {label} cannot be read as a date; write one such as "
    "2021-03-15, or delete the row if it is not a day's data.",
    "undated": "Row {row} has a value but no date; add one, or delete the row.",
    "no series": "There is no series yet; run the cell that reads the file first.",
    "no study": "There is no result yet; run the cell that calls study.",
    "not read": "There is no result, because the file was not read: {problem}",
    "not studied": "There is no result for {file}, because the study stopped: "
    "{problem}",
    "too short": "The series has {days} days with a value, and a study needs at least "
    "{needed}; export a longer period.",
    "test start": "The test would leave too few days before or after its start; give "
    "a test_start from {first} to {last}, or leave it out.",
    "constant": "The series is constant: every value is {value:g}. A study needs "
    "values that vary; check that this is the right column.",
    "constant at first": "The series is constant over the training days, up to {day}; "
    "remove the days before it starts to vary.",
    "country": "No holidays are known for {country}; give a country's two-letter "
    "code, as in {example}.",
    "region": "No holidays are known for {place}; choose from {known}.",
    "calendar years": "The calendar of {place} has no holidays for {years}; leave out "
    "those years, or the holidays.",
    "plot is input": "--plot names the input file; choose another name.",
    "plot format": "--plot needs a name that ends in one of {endings}.",
    "plot folder": "--plot names the folder {folder}, which does not exist.",
    "plot unsaved": "The figure could not be saved as {path} ({why}); free some "
    "space, or choose another place.",
    "report unwritten": "The report could not be written ({why}); free some space, or "
    "send it elsewhere.",
    "closed pipe": "The report could not be written, because the program that was "
    "reading it closed the pipe.",
    "worker killed": "A worker process was killed, perhaps for lack of memory; close "
    "other programs, and run the study again.",
    "no memory": "The computer ran out of memory; close other programs, and run the "
    "study again.",
    "system": "The system stopped the study ({why}); mend that, and run it again.",
}

# By family, and by whether the weekday is an input: for no lag, one, and any more.
LABELS = {
    ("baseline", False): ["yesterday", "yesterday", "same day last week"],
    ("constant", False): ["constant"],
    ("median", False): ["median of the weekday"],
    ("level", False): ["running level"],
    ("level", True): ["running level + weekday"],
    ("line", False): ["line", "line, 1 lag", "line, {lags} lags"],
    ("line", True): [
        "line, levels + weekday",
        "line, 1 lag + weekday",
        "line, {lags} lags + weekday",
    ],
    ("network", False): ["network {layers}×{width}"],
    ("best few", False): ["best few"],
}

REPORT = {
    "value": "value",
    "file": "The result for {file}:",
    "quoted": '"{model}"',
    "dated": "{day} ({value})",
    "forecast": "Forecast for {day} ({name}): {value}, probably between {low} and "
    "{high}. Such ranges held {held}% of the {days} test days, on which the mean miss "
    "was {miss}.",
    "wild days": "Replaced in the inputs, being far from the days around: {values}.",
    "odd last value": "Far from the days around: {values}. The last value is among "
    "them, so if {day} is incomplete or mistyped, remove it and run the study again. "
    "If it starts a new level, the forecast will follow once that has lasted.",
    "chose few": "The forecast is a weighted mean of the models that have done best "
    "lately, led by {models}.",
    "yearly day": "This day of the year has stood out before, and the forecast allows "
    "for that.",
    "chose one": "The forecast is that of {models} alone, since nothing has done "
    "clearly better lately.",
    "baseline: rivals": 'Is "{new}" better than "{old}", the stronger baseline on the '
    "validation days?",
    "baseline chosen: rivals": 'Nothing clearly beat "{old}", so the study kept to it. '
    'Is its closest rival, "{new}", better?',
    "baseline: win": "On the test days it beats the baseline.",
    "baseline: tie": "On the test days it cannot be told apart from the baseline.",
    "baseline: loss": "On the test days it loses to the baseline.",
    "network: rivals": "Does a network help? The best of each kind on the validation "
    'days were "{new}" and "{old}".',
    "network: win": "On the test days the network beats the line.",
    "network: tie": "On the test days the network cannot be told apart from the line.",
    "network: loss": "On the test days the network loses to the line.",
    "depth: rivals": "Does depth help? On the validation days the best deep network "
    'was "{new}", and the best with one hidden layer was "{old}".',
    "depth: win": "On the test days the deep one beats the shallow one.",
    "depth: tie": "On the test days the deep one cannot be told apart from the "
    "shallow one.",
    "depth: loss": "On the test days the deep one loses to the shallow one.",
    "gain": "It missed by {a} a day against {b}, a gain of {by} (95% interval {low} "
    "to {high}).",
    "loss": "It missed by {a} a day against {b}, a loss of {by} (95% interval {low} "
    "to {high}).",
    "too short to choose": "The history is too short to choose with confidence: with "
    "only {days} validation days, luck has a large part in which model comes first.",
    "line needs days": 'Left out "line, {lags} lags": it needs {needed} usable '
    "training days (a series of {days} without gaps).",
    "networks need days": "Left out the networks: they need {needed} usable training "
    "days (a series of {days} without gaps).",
    "regions differ": "Holidays differ between the regions of this country, and only "
    "those of the whole are used; give your region's code, such as {example}.",
    "empty end": "The dates after {day} have no values yet, so they are passed over.",
    "gaps": "The days without a value ({gaps:,}) are filled in from earlier days as "
    "inputs, and never scored. If they were really zero, enter 0 for them.",
    "running total": "The values almost never fall, so they look like a running total, "
    "which makes any forecast look good. If they are one, study the daily amounts: "
    "export those, or use series.diff().",
    "open running total": "The values almost never fall, so they look like a running "
    "total, which makes any forecast look good. If they are one, study the daily "
    "amounts: export those, or use series.dropna().diff().",
    "mostly zero": "Most days are zero, so the absolute error favours forecasting "
    "zero.",
    "flat validation": "All the validation days have the same value, so they tell us "
    "little.",
    "flat test": "All the test days have the same value, so they tell us little, and "
    "cannot show whether a network helps.",
    "days": "The series has {days:,} days from {first} to {last}, {missing:,} of them "
    "missing.",
    "open days": "The series has {known:,} open days from {first} to {last}. A day "
    'without a value counts as closed, and "yesterday" is the previous open day.',
    "split": "Training has {train:,} days from {train_start}, validation "
    "{validation:,} from {validation_start}, and the test {test:,} from {test_start}.",
    "levelled: ": "No model uses level scaling.",
    "levelled: line": "The lines on lags use level scaling.",
    "levelled: network": "The networks use level scaling.",
    "levelled: line, network": "The lines on lags and the networks use level scaling.",
    "calendar": "The calendar and the holidays of {country} are inputs.",
    "table": "Mean absolute error, in {name}:",
}

COMMAND = {
    "about": "Compare baselines, lines and networks on a file of daily values, and "
    "forecast the next day. Nothing leaves this computer.",
    "arguments": "positional arguments",
    "options": "options",
    "help": "show this help message and exit",
    "file": "a CSV, TSV or xlsx file",
    "column": "the column to forecast",
    "dayfirst": "01/02/2024 is in February",
    "monthfirst": "01/02/2024 is in January",
    "decimal": "the decimal mark: . or ,",
    "encoding": "such as gbk or cp1252",
    "missing": "a code for no value, as in --missing=-9999; may be repeated",
    "timezone": "the place whose days are meant, such as Asia/Shanghai",
    "holidays": "use this calendar, such as US or CN",
    "plot": "save the figure here",
    "language": "en for English, zh for Chinese",
}
ERROR = "error: {problem}"
