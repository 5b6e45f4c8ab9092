"""The learners, and the settings that each chooses from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import Any, Literal, get_args

from sklearn import ensemble, linear_model, neighbors, neural_network, svm, tree
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.model_selection import ParameterGrid
from xgboost import XGBClassifier, XGBRegressor

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.learners.fits import SeparateFits, SharedKernel
from tabdistill_lib.tables.target import Task

GridSize = Literal["compact", "paper", "none", "wide", "widest"]
WIDE_GRIDS = ("wide", "widest")
Grid = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Learner:
    """Unfitted estimators by task.

    `compact` is the part of the `paper` grid that counts most, and `none` is one plain fit. Only
    XGBoost has the two wide grids, which are for studies of searching. Others take the paper's.
    """

    name: str
    estimators: Mapping[Task, BaseEstimator]
    grids: Mapping[GridSize, Grid] = field(default_factory=dict)
    fits: type[SeparateFits] = SeparateFits
    version: int = 1  # to be raised when its scores change, as a method's is

    @property
    def is_made_of_trees(self) -> bool:
        options = next(iter(self.estimators.values())).get_params()
        return bool({"n_estimators", "max_depth", "max_leaf_nodes", "depth"} & set(options))

    def settings(self, grid: GridSize) -> list[dict[str, Any]]:
        if grid not in get_args(GridSize):
            raise unknown_name("grid", grid, get_args(GridSize))
        usual = self.grids.get("paper", {}) if grid in WIDE_GRIDS else {}
        return list(ParameterGrid(dict(self.grids.get(grid, usual))))

    def build(self, task: Task, settings: Mapping[str, Any], seed: int) -> BaseEstimator:
        if task not in self.estimators:
            raise TabdistillError(f"The learner {self.name} does not do {task}.")
        model = clone(self.estimators[task])
        if isinstance(model, linear_model.Ridge) and "C" in settings:
            settings = {"alpha": 1 / settings["C"]}
        unseeded = [
            name
            for name, value in model.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        return model.set_params(**settings, **dict.fromkeys(unseeded, seed))


def _both(classifier: type, regressor: type, **fixed: Any) -> dict[Task, BaseEstimator]:
    return {"classification": classifier(**fixed), "regression": regressor(**fixed)}


_PENALTIES: Grid = {"C": [0.01, 0.1, 1.0, 10.0]}
_NEIGHBOURS: Grid = {"n_neighbors": [3, 9]}
# 200 points, of which the first is XGBoost's defaults.
_WIDE: Grid = {
    "colsample_bytree": [1.0, 0.5],
    "learning_rate": [0.3, 0.5, 0.15, 0.08, 0.04],
    "max_depth": [6, 2, 3, 4, 9],
    "min_child_weight": [1, 3, 10, 30],
}

# The first three grids are those of Florea and Barnoviciu's code. The MLP is paper B's.
_LEARNERS = [
    Learner(
        "xgboost",
        _both(XGBClassifier, XGBRegressor, n_estimators=100),
        {
            "paper": {
                "learning_rate": [0.5, 0.1, 0.05, 0.01],
                "min_child_weight": [1, 3, 5],
                "subsample": [0.6, 0.8, 1.0],
            },
            "compact": {
                "learning_rate": [0.5, 0.1, 0.05],
                "min_child_weight": [1, 5],
                "subsample": [0.8],
            },
            "wide": _WIDE,
            "widest": {**_WIDE, "reg_lambda": [1, 0.1, 3, 10, 30]},
        },
    ),
    Learner(
        "random-forest",
        _both(ensemble.RandomForestClassifier, ensemble.RandomForestRegressor, n_estimators=50),
        {
            "paper": {
                "max_samples": [1.0, 0.75, 0.5, 0.2, 0.1],
                "max_features": [1.0, 0.5, 0.2, "sqrt"],
            },
            "compact": {"max_samples": [1.0, 0.5], "max_features": [0.5, "sqrt"]},
        },
    ),
    Learner(
        "svm",
        _both(svm.SVC, svm.SVR, kernel="rbf"),
        {
            "paper": {
                "C": [2.0**power for power in (-5, -1, 3, 7)],
                "gamma": [2.0**power for power in (-15, -11, -7, -3, 1)],
            },
            "compact": {"C": [2.0**-1, 2.0**3], "gamma": [2.0**-7, 2.0**-3]},
        },
        SharedKernel,
    ),
    Learner(
        "mlp",
        _both(
            neural_network.MLPClassifier,
            neural_network.MLPRegressor,
            hidden_layer_sizes=(100, 100),
            learning_rate_init=0.001,
            max_iter=100,
        ),
    ),
    Learner("decision-tree", _both(tree.DecisionTreeClassifier, tree.DecisionTreeRegressor)),
    Learner("adaboost", _both(ensemble.AdaBoostClassifier, ensemble.AdaBoostRegressor)),
    Learner(
        "knn",
        _both(neighbors.KNeighborsClassifier, neighbors.KNeighborsRegressor),
        dict.fromkeys(("paper", "compact"), _NEIGHBOURS),
    ),
    Learner(
        "linear",
        {
            "classification": linear_model.LogisticRegression(max_iter=300),
            "regression": linear_model.Ridge(),
        },
        {"paper": _PENALTIES, "compact": _PENALTIES},
    ),
]
LEARNERS = {learner.name: learner for learner in _LEARNERS}


def as_learner(learner: Any) -> Learner:
    """A learner by name or `module:Class`, or a user's own estimator, which keeps its settings."""
    if isinstance(learner, Learner):
        return learner
    if isinstance(learner, str) and ":" not in learner:
        if learner not in LEARNERS:
            raise unknown_name("learner", learner, LEARNERS)
        return LEARNERS[learner]
    if isinstance(learner, str):
        try:
            learner = resolve_name(learner)
        except (ImportError, AttributeError, ValueError) as error:
            raise TabdistillError(f"Cannot load the learner {learner!r}: {error}.") from error
        learner = learner() if isinstance(learner, type) and hasattr(learner, "fit") else learner
    is_estimator = all(hasattr(learner, name) for name in ("fit", "predict", "get_params"))
    if isinstance(learner, type) or not is_estimator:
        raise TabdistillError(
            f"A learner is a name, or a scikit-learn classifier or regressor; got {learner!r}."
        )
    has_classes = (
        is_classifier(learner)
        if isinstance(learner, BaseEstimator)
        else hasattr(learner, "predict_proba")
    )
    return Learner(
        type(learner).__name__, {"classification" if has_classes else "regression": learner}
    )


def as_learners(learners: Any) -> list[Learner]:
    """One learner, a list of them, or a mapping that names them."""
    if isinstance(learners, Mapping):
        found = [replace(as_learner(each), name=str(name)) for name, each in learners.items()]
    else:
        listed = learners if isinstance(learners, list | tuple) else [learners]
        found = [as_learner(each) for each in listed]
    names = [learner.name for learner in found]
    if not names:
        raise TabdistillError("Give at least one learner.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise TabdistillError(f"Two learners are named {repeated[0]!r}. Name them in a mapping.")
    return found
