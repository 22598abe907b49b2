"""Students' code, slips and all, written out and then diagnosed."""

import numpy as np
import pytest

from tests.support import SAMPLES, command, command_json, reference, sample

HOUSES = [SAMPLES / "houses.csv", "--alpha", 0.01, "--steps", 60, "--ridge", 5]
EXAMS = [SAMPLES / "exams.csv", "--model", "logistic", *HOUSES[1:]]
SLIPS = ["correct", "sequential_update", "doubled_gradient", "summed_gradient", "population_std",
         "unscaled_features", "no_intercept", "penalised_intercept", "off_by_one_step"]  # fmt: skip


def student(name, slip):
    """θ in scaled and in original units."""
    *X, y = sample(name).to_numpy(float).T
    X, m = np.array(X).T, len(y)
    mean, scale = X.mean(axis=0), X.std(axis=0, ddof=slip != "population_std")
    mean, scale = (0 * mean, scale**0) if slip == "unscaled_features" else (mean, scale)
    Z = np.column_stack([np.full(m, slip != "no_intercept"), (X - mean) / scale])
    theta = np.zeros(Z.shape[1])
    rate = 0.01 * {"doubled_gradient": 2, "summed_gradient": m}.get(slip, 1)
    for _ in range(60 - (slip == "off_by_one_step")):
        old = theta if slip == "sequential_update" else theta.copy()
        for j in range(len(theta)):
            h = Z @ old if name == "houses" else (1 + np.tanh(Z @ old / 2)) / 2
            theta[j] -= (
                rate
                * (Z[:, j] @ (h - y) + 5 * old[j] * (j > 0 or slip == "penalised_intercept"))
                / m
            )
    return theta, np.append(theta[0] - theta[1:] @ (mean / scale), theta[1:] / scale)


def typed(theta, digits=7):
    return ",".join(f"{value:.{digits - 1}e}" for value in theta)


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize(("name", "arguments"), [("houses", HOUSES), ("exams", EXAMS)])
def test_each_slip_is_recognised_in_either_units(name, arguments, slip):
    if (name, slip) == ("exams", "unscaled_features"):
        pytest.skip("this run is chaotic, so its digits depend on the order of additions")
    for theta in student(name, slip):
        assert command_json("check", *arguments, "--theta", typed(theta))["matches"] == [slip]


@pytest.mark.parametrize(
    ("theta", "match"),
    [("-3.6303,1.1664", "correct"), ("-3.6361,1.1670", "sequential_update"),
     ("[−3.8781 1.1913]", "doubled_gradient"), ("-3.6304,1.1600", None),
     ("nan,nan", None), ("1.0e+01 * -0.36361 0.11670", "sequential_update")],
)  # fmt: skip
def test_the_forum_classics(theta, match):
    flags = ["--alpha", 0.01, "--steps", 1500, "--scaling", "none", "--theta", theta]
    assert command_json("check", reference("course/ex1data1.txt"), *flags)["match"] == match


def test_with_few_digits_correct_is_preferred_and_the_others_are_named():
    record = command_json("check", *HOUSES, "--theta", typed(student("houses", "correct")[0], 1))
    assert (
        record["match"] == "correct"
        and len(record["matches"]) > 1
        and "Several fit" in record["message"]
    )


def test_a_prediction_from_unscaled_inputs_is_recognised():
    scaled, original = student("houses", "correct")
    for theta, match in ((scaled, "unscaled_inputs"), (original, "correct"), (2 * original, None)):
        flags = ["--at", "1650,3,10", "--prediction", f"{theta @ [1, 1650, 3, 10]:.2f}"]
        assert (
            command_json("check", *HOUSES, "--theta", typed(scaled), *flags)["prediction"]["match"]
            == match
        )


@pytest.mark.parametrize(
    ("flags", "words"),
    [([*HOUSES, "--theta", "1,x"], "“x” is not a number"),
     ([*HOUSES, "--theta", "1,2"], "4 parameters"),
     ([HOUSES[0], "--theta", "1,2,3,4"], "both its α")],
)  # fmt: skip
def test_what_is_missing_is_named(flags, words):
    result = command("check", *flags)
    assert result.exit_code == 2 and words in result.stderr


def test_overflow_and_the_optimum_are_said_for_what_they_are():
    engel = [SAMPLES / "engel.csv", "--scaling", "none", "--steps", 200]
    blown = command_json("check", *engel, "--alpha", 0.1, "--theta", "nan nan")
    assert blown["match"] is None and "Even a correct descent overflows" in blown["message"]
    assert (
        "exact optimum"
        in command_json("check", *engel, "--alpha", 1e-7, "--theta", "147.475,0.48518")["message"]
    )


def test_theta_may_be_typed_with_grouped_digits():
    theta = " ".join(f"{value:,.2f}" for value in student("houses", "correct")[0])
    assert command_json("check", *HOUSES, "--theta", theta)["match"] == "correct"
