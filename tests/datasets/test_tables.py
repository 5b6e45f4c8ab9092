"""The shipped tables, and every other one that is in TABDISTILL_DATA."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import column_kinds
from tabdistill_lib.datasets import catalog, dataset_names, load_dataset
from tabdistill_lib.datasets.entries import entries
from tabdistill_lib.datasets.images import fourier_table
from tabdistill_lib.datasets.split import held_out
from tabdistill_lib.datasets.storage import locate
from tabdistill_lib.errors import TabdistillError

# The publisher's columns, less those that are dropped.
COLUMNS = {
    "adult": 15,
    "airfoil": 6,
    "apartment_rent": 18,
    "appliances_energy": 29,
    "bank_marketing": 16,
    "beijing_pm25": 12,
    "bike_sharing": 14,
    "breast_cancer": 31,
    "connect4": 43,
    "covertype": 55,
    "covertype_sample": 55,
    "credit_card_fraud": 31,
    "credit_default": 24,
    "crop_recommendation": 8,
    "fourier": 87,
    "heart_disease": 12,
    "heart_failure": 12,
    "hotel_bookings": 30,
    "insurance": 7,
    "magic": 11,
    "mnist": 785,
    "mobile_price": 21,
    "mushroom": 23,
    "naticusdroid": 87,
    "naticusdroid_part": 87,
    "online_news": 59,
    "online_shoppers": 18,
    "parkinsons_telemonitoring": 20,
    "phishing_websites": 31,
    "pima_diabetes": 9,
    "stroke": 11,
    "telco_churn": 20,
    "tetouan_power": 7,
    "titanic": 27,
    "wine": 14,
    "wine_quality_red": 12,
}
COLUMNS_OF_COPY = {"online_news (partial copy)": 54}
# Training and test rows, where the test rows are not simply a fifth of the file.
ROWS = {
    "adult": (32_561, 16_281),
    "magic": (17_118, 1_902),
    "credit_default": (27_000, 3_000),
    "online_shoppers": (11_097, 1_233),
    "beijing_pm25": (33_406, 8_351),
    "mnist": (60_000, 10_000),
    "fourier": (60_000, 10_000),
}


def load_if_present(name):
    if locate(entries()[name]) is None:
        pytest.skip(f"{name} is not in TABDISTILL_DATA")
    return load_dataset(name)


@pytest.mark.parametrize("name", dataset_names())
def test_every_table(name):
    data, entry = load_if_present(name), entries()[name]
    whole = pd.concat([data.train, data.test])
    fifth = round(entry.rows / 5)
    assert (len(data.train), len(data.test)) == ROWS.get(name, (entry.rows - fifth, fifth))
    assert whole.shape[1] == COLUMNS_OF_COPY.get(data.title, COLUMNS[name])
    # Row ids are dropped, so any column that is left out would be a feature lost.
    left_out = column_kinds(data.train, data.kinds).isin(["identifier", "text"])
    assert list(data.train.columns[left_out]) == ["address"] * (name == "apartment_rent")
    assert whole.index.is_unique
    assert whole[data.target].notna().all()
    assert not set(entry.drop) & set(whole)
    assert set(data.kinds) <= set(whole)
    assert not any(column.isdigit() for column in whole)
    assert (data.caveat is None) == (data.title == name)
    if data.task == "regression":
        assert whole[data.target].dtype.kind in "if"
    elif not entry.official_split:
        fair = whole[data.target].value_counts() * len(data.test) / len(whole)
        assert (data.test[data.target].value_counts() - fair).abs().max(skipna=False) < 1


def test_adult():
    data = load_dataset("adult")
    assert data.train["income"].value_counts().to_dict() == {"<=50K": 24_720, ">50K": 7_841}
    assert data.test["income"].value_counts().to_dict() == {"<=50K": 12_435, ">50K": 3_846}
    assert data.train.iloc[0, :3].tolist() == [39, "State-gov", 77516]
    assert data.train["workclass"].isna().sum() == 1_836


def test_awkward_columns():
    assert load_if_present("telco_churn").train["TotalCharges"].dtype == float
    assert "None" in set(load_if_present("apartment_rent").train["pets_allowed"])
    assert load_if_present("tetouan_power").train["DateTime"].is_monotonic_increasing
    assert load_if_present("online_news").train["shares"].mean() == pytest.approx(0.534, abs=0.001)


def test_split_is_fixed():
    # The SHA-256 of "9", "8" and "4" start with 19, 2c and 4b: the lowest of the ten digits.
    assert np.flatnonzero(held_out(np.zeros(10), 3)).tolist() == [4, 8, 9]


def test_catalog_needs_no_data(monkeypatch):
    monkeypatch.delenv("TABDISTILL_DATA", raising=False)
    listed = catalog().set_index("name")
    shipped = listed.index[listed["found"] == "package"]
    assert set(shipped) == {"adult", "magic", "wine_quality_red", "airfoil"}
    assert listed["title"]["covertype_sample"] == "covertype_sample (partial copy)"
    assert listed["source"].str.startswith("https://").all()


def test_unknown_name():
    with pytest.raises(TabdistillError, match="Did you mean 'adult'"):
        load_dataset("adlt")


def test_fourier_of_one_pixel():
    image = np.zeros((1, 28, 28), np.uint8)
    image[0, 7, 14] = 255
    row = fourier_table(image).iloc[0]
    assert len(row) == 86
    # F(u, v) = exp(-2 pi i (u / 4 + v / 2)) / 28 = (-i)^u (-1)^v / 28
    for (u, v), turn in {(1, 0): -1j, (0, 1): -1, (-1, 1): -1j, (2, 0): -1, (0, 2): 1}.items():
        assert row[f"re_{u}_{v}"] + 1j * row[f"im_{u}_{v}"] == pytest.approx(turn / 28, abs=1e-6)
