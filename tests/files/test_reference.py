"""Public files with their quirks, read with no hints."""

import pytest
from pytest import approx

from tests.support import command_json, reference, reference_json

REAL = [
    "Advertising.csv", "AirQualityUCI.csv", "Default.xlsx", "SeoulBikeData.csv", "ames_train.csv",
    "auto-mpg.data", "binary.csv", "insurance.csv", "leukemia_remission.txt",
    "tianjin_rent_gbk.csv", "titanic.csv", "winequality-red.csv", "world-data-2023.csv",
    "worldbank_life_expectancy.csv",
]  # fmt: skip
TRAPS = [
    "category_na",
    "duplicate_headers",
    "trailing_delimiter",
    "decimal_comma",
    "formatted_numbers",
    "id_column",
]


@pytest.mark.parametrize("name", REAL)
def test_a_real_file_gives_its_reference_fits(name):
    for want in reference_json("real/reference_fits.json")[name]:
        called = {n: f"column {j}" for j, n in enumerate(want.get("column_names", []), 1)}
        flags = ["-y", called.get(want["target"], want["target"]), "--model", want["kind"]]
        flags += [part for n in want["features"] for part in ("-x", called.get(n, n))]
        flags += [part for code in want.get("missing_codes", []) for part in ("--missing", code)]
        flags += ["--category", "rank"] * ("rank" in want["reference_levels"])
        record = command_json("fit", reference(f"real/{name}"), *flags, "--steps", 0)
        assert (record["rows_read"], record["rows_used"]) == (
            want["rows_in_file"],
            want["rows_used"],
        )
        for key in ("coefficients", "standard_errors"):
            expected = {called.get(term, term): value for term, value in want[key].items()}
            assert record["exact"][key] == approx(expected, rel=1e-6, abs=0)
        doubts = {f["code"] for f in record["findings"]} & {
            "ambiguous_reading",
            "stray_text",
            "missing_code",
        }
        assert doubts == ({"missing_code"} if want.get("missing_codes") == [] else set())


@pytest.mark.parametrize("name", TRAPS)
def test_a_reading_trap_gives_its_numbers(name):
    want = reference_json("traps/cases.json")[f"{name}.csv"]
    record = command_json("fit", reference(f"traps/{name}.csv"))
    assert record["rows_used"] == want["expected"]["rows_used"]
    assert record["exact"]["coefficients"] == approx(want["expected"]["coefficients"])
    assert bool(record["findings"]) == bool(want["diagnosis"])


@pytest.mark.parametrize(
    ("name", "model", "target", "rows"),
    [("titanic.csv", "logistic", "Survived", 880), ("ames_train.csv", "linear", "SalePrice", 1400)],
)
def test_a_wide_file_opens_on_a_sensible_fit(name, model, target, rows):
    record = command_json("fit", reference(f"real/{name}"), "--model", model)
    assert record["target"] == target and record["rows_used"] > rows
    assert not {"PassengerId", "Name", "Ticket", "Cabin", "Id"} & set(record["features"])
