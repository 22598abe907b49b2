"""The public tables as someone would first fit them: a target, and the default features."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

import thetalab
from tests.support import REFERENCE
from thetalab.core import dataset_of
from thetalab.core.data import default_features


@dataclass(frozen=True)
class RealTable:
    file: str
    target: str
    model: str = "linear"
    without: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    reading: dict[str, Any] = field(default_factory=dict)

    def frame(self) -> pd.DataFrame:
        """Its complete rows, with the target last."""
        frame = thetalab.read(REFERENCE / "real" / self.file, **self.reading)
        usual = self.features or default_features(dataset_of(frame), self.target)[0]
        names = [name for name in usual if name not in self.without]
        return frame[[*names, self.target]].dropna().drop_duplicates().reset_index(drop=True)


TABLES = {
    "Insurance": RealTable("insurance.csv", "charges"),
    "Advertising": RealTable("Advertising.csv", "Sales"),
    "Auto MPG": RealTable("auto-mpg.data", "column 1", without=("column 9",)),
    "Seoul bikes": RealTable("SeoulBikeData.csv", "Rented Bike Count", without=("Date",)),
    "Red wine": RealTable("winequality-red.csv", "quality"),
    "Ames": RealTable("ames_train.csv", "SalePrice"),
    "Air quality": RealTable(
        "AirQualityUCI.csv", "CO(GT)", without=("Date",), reading={"missing": "-200"}
    ),
    "Tianjin rents": RealTable("tianjin_rent_gbk.csv", "月租"),
    "World data": RealTable("world-data-2023.csv", "Life expectancy"),
    "World Bank": RealTable(
        "worldbank_life_expectancy.csv", "2018", features=("1960", "1970", "1980", "1990", "2000")
    ),
    "Titanic": RealTable(
        "titanic.csv",
        "Survived",
        "logistic",
        features=("Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"),
    ),
    "Default": RealTable("Default.xlsx", "default", "logistic"),
    "Admissions": RealTable("binary.csv", "admit", "logistic"),
}
