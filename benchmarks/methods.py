"""Methods that only the benchmarks need, plugged in as anyone's would be."""

import numpy as np

from tabdistill_lib import Selector, Synthesizer, Traits
from tabdistill_lib.methods.base import Made


class Twinning(Selector):
    """The `twinning` package, a peer. It keeps every r-th row, so its count is evened out."""

    traits = Traits(name="twinning")

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        from twinning import twin

        problem = self.problem_
        joint = np.ascontiguousarray(problem.joint().to_matrix())
        twins = twin(joint, round(len(problem) / n_rows), u1=int(rng.integers(len(problem))))
        others = np.setdiff1d(np.arange(len(problem)), twins)
        return np.r_[twins.astype(int), rng.permutation(others)][:n_rows]


class Reconstruction(Synthesizer):
    """The rows as the autoencoder gives them back."""

    traits = Traits(name="reconstruction", spaces=("latent",))

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Made:
        rows = self.problem_.take(np.arange(n_rows))
        return rows.rows, rows.labels
