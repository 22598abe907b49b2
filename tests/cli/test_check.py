"""Students' code, slips and all, written out and then diagnosed."""

import numpy as np
import pytest
from pytest import approx

from tests.support import SAMPLES, command, command_json, reference, sample
from thetalab.core import Descent, fit
from thetalab.core.teaching import Printed, check_theta, replays

HOUSES = [SAMPLES / "houses.csv", "--alpha", 0.01, "--steps", 60, "--ridge", 5]
EXAMS = [SAMPLES / "exams.csv", "--model", "logistic", *HOUSES[1:]]
SLIPS = ["correct", "sequential_update", "doubled_gradient", "summed_gradient", "halved_gradient",
         "unscaled_features", "no_intercept", "penalised_intercept", "off_by_one_step"]  # fmt: skip


def student(name, slip, convention=None):
    """θ in scaled and in original units."""
    *X, y = sample(name).to_numpy(float).T
    X, m = np.array(X).T, len(y)
    mean, scale = {
        None: (X.mean(axis=0), X.std(axis=0, ddof=1)),
        "population_std": (X.mean(axis=0), X.std(axis=0)),
        "min_max": (X.min(axis=0), np.ptp(X, axis=0)),
        "mean_normalisation": (X.mean(axis=0), np.ptp(X, axis=0)),
    }[convention]
    mean, scale = (0 * mean, scale**0) if slip == "unscaled_features" else (mean, scale)
    Z = np.column_stack([np.full(m, slip != "no_intercept"), (X - mean) / scale])
    theta = np.zeros(Z.shape[1])
    rate = 0.01 * {"doubled_gradient": 2, "halved_gradient": 0.5, "summed_gradient": m}.get(slip, 1)
    for _ in range(60 - (slip == "off_by_one_step")):
        old = theta if slip == "sequential_update" else theta.copy()
        for j in range(len(theta)):
            h = (
                Z @ old
                if name == "houses" or slip == "forgotten_sigmoid"
                else (1 + np.tanh(Z @ old / 2)) / 2
            )
            theta[j] -= (
                rate
                * (Z[:, j] @ (h - y) + 5 * old[j] * (j > 0 or slip == "penalised_intercept"))
                / m
            )
    return theta, np.append(theta[0] - theta[1:] @ (mean / scale), theta[1:] / scale)


def typed(theta, digits=7):
    return ",".join(f"{value:.{digits - 1}e}" for value in theta)


@pytest.mark.parametrize("convention", [None, "population_std", "min_max", "mean_normalisation"])
@pytest.mark.parametrize("name", ["houses", "exams"])
def test_each_slip_is_recognised_under_each_convention_in_either_units_and_order(name, convention):
    problem = fit(
        sample(name),
        model="linear" if name == "houses" else "logistic",
        ridge=5,
        scaling="standard",
    ).problem
    candidates = replays(problem, Descent(0.01, 60))
    # Unscaled logistic descent is chaotic here, so its digits depend on the order of additions.
    own = (
        ["unscaled_features"] * (convention is None) if name == "houses" else ["forgotten_sigmoid"]
    )
    for slip in [s for s in SLIPS if s != "unscaled_features"] + own:
        for theta in student(name, slip, convention):
            for shift in (0, -1):
                found = check_theta(
                    problem, candidates, Printed.of(typed(np.roll(theta, shift), 9))
                )
                assert [one.replay.slip for one in found.matches] == [slip]
                assert found.conventions == [convention] * bool(convention) + ["w_b_order"] * -shift


def test_random_theta_matches_nothing():
    problem, random = (
        fit(sample("houses"), features=["size_sqft", "bedrooms"]).problem,
        np.random.default_rng(0),
    )
    candidates = replays(problem, Descent(0.01, 400))
    for replay in random.choice([r for r in candidates if np.isfinite(r.last).all()], 150):
        theta = replay.theta("scaled") * random.uniform(0.9, 1.1, 3)
        assert not check_theta(problem, candidates, Printed.of(typed(theta, 4))).matches


@pytest.mark.parametrize(
    ("theta", "match"),
    [
        ("334302.064, 99411.449, 3267.013", "correct"),
        ("334302.064, 99482.188, 3171.296", "sequential_update"),
    ],
)
def test_numpys_own_standard_deviation_is_a_convention_and_the_steps_use_it(theta, match):
    file = reference("course/ex1data2.txt")
    record = command_json("check", file, "--alpha", 0.01, "--steps", 400, "--theta", theta)
    assert (record["match"], record["conventions"]) == (match, ["population_std"])
    *X, y = np.loadtxt(file, delimiter=",").T
    assert record["iterates"][1][1] == approx(0.01 * np.mean((X[0] - X[0].mean()) / X[0].std() * y))


@pytest.mark.parametrize(
    "theta",
    [
        "-3.6303, 1.1664",
        "theta = [-3.63029144  1.16636235]",
        "[np.float64(-3.6302914394043597), np.float64(1.166362350335582)]",
        "w = [1.16636235], b = -3.63029144",
        "w,b found by gradient descent: 1.166362350335582 -3.63029143940436",
        "Theta found by gradient descent:\n-3.630291\n1.166362",
        "Iteration 1499: Cost 4.48, w: 1.1664, b: -3.6303",
        "ones   -3.630291\npopulation    1.166362\ndtype: float64",
        "（－3.6303，1.1664）",
        "θ₀=-3.6302、θ₁=1.1663",
        "array([[-3.6302943], [ 1.1663626]], dtype=float32)",
    ],
)
def test_unscaled_work_is_right_however_it_is_printed(theta):
    flags = ["--alpha", 0.01, "--steps", 1500, "--theta", theta]
    record = command_json("check", reference("course/ex1data1.txt"), *flags)
    assert (record["match"], record["conventions"][0]) == ("correct", "unscaled")


def test_a_descent_in_float32_is_right_and_a_near_miss_says_how_near():
    *X, y = sample("houses").to_numpy(np.float32).T
    Z = np.column_stack([y**0, *((x - x.mean()) / x.std() for x in X)])
    theta, flags = np.zeros(4, np.float32), [HOUSES[0], "--alpha", 0.01, "--steps", 400]
    for _ in range(400):
        theta -= 0.01 * Z.T @ (Z @ theta - y) / len(y)
    assert command_json("check", *flags, "--theta", repr(theta))["match"] == "correct"
    near = command_json(
        "check",
        *flags,
        "--theta",
        typed(theta * [1.02, 1, 1, 1]),
        "--at",
        "1,2,3",
        "--prediction",
        "5",
    )
    assert near["match"] is None and "2% off it in intercept" in near["message"]
    assert "With the correct θ, it should be" in near["message"]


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
