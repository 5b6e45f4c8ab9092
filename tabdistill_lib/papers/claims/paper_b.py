"""Paper B's claims. Unless one says otherwise, it is about the AUROC of that paper's MLP."""

from functools import partial

from tabdistill_lib.papers.analysis.lineups import DIFFUSION
from tabdistill_lib.papers.analysis.paper_b import PARTS
from tabdistill_lib.papers.claims import paper_b_checks as checks
from tabdistill_lib.papers.claims.paper_b_checks import LARGER, TINY, beats, beats_by_as_much
from tabdistill_lib.papers.claims.verdicts import Claim

_claim = partial(Claim, parts=PARTS)
_SEARCH = ("b-long-search",)
_LARGER = "We compare the MLP's AUROC, averaged over 5% and 10%."
_TINY = "We compare the MLP's AUROC, on datasets of which 0.05% is at least ten rows."
_SPACES = "We compare `distribution-matching` in the two spaces, at 5% and 10%."
_SYNTHESIS = "We compare the time to make 10%, with any autoencoder's training included."
_DEPLOYMENT = "We compare the time to sample 10%, if that is needed, and train the MLP on it."


def _mean_lead(rivals: list[str], ratios: list[float]) -> str:
    return f"{checks.published_lead(rivals, ratios):.1f} points on average"


CLAIMS = [
    _claim("latent", "spaces", "2, Table 1",
           "Matching scores higher in the latent space than on the raw columns.", "Ahead",
           _SPACES, checks.latent_wins),
    _claim("latent-size", "spaces", "2, Table 1", "The latent space gains 13 points or more.",
           "13.3 and 25.6 points on Adult", _SPACES, checks.latent_wins_by_as_much),
    _claim("random", "coresets", "4.2, Table 3", "At 5% and 10%, matching beats a random sample.",
           "Ahead", _LARGER, beats(["random"], LARGER)),
    _claim("random-size", "coresets", "4.2, Table 3",
           "At 5% and 10%, matching beats a random sample by as much as the paper shows.",
           _mean_lead(["random"], LARGER), _LARGER, beats_by_as_much(["random"], LARGER)),
    _claim("k-center", "coresets", "4.2, Table 3", "At 5% and 10%, matching beats `k-center`.",
           _mean_lead(["k-center"], LARGER), _LARGER, beats(["k-center"], LARGER)),
    _claim("least-confidence", "coresets", "4.2, Table 3",
           "At 5% and 10%, matching beats `least-confidence`.",
           _mean_lead(["least-confidence"], LARGER), _LARGER, beats(["least-confidence"], LARGER)),
    _claim("tiny-random", "coresets", "4.2, Table 3", "At 0.05%, matching beats a random sample.",
           "Ahead", _TINY, beats(["random"], TINY)),
    _claim("tiny-random-size", "coresets", "4.2, Table 3",
           "At 0.05%, matching beats a random sample by as much as the paper shows.",
           _mean_lead(["random"], TINY), _TINY, beats_by_as_much(["random"], TINY)),
    _claim("tiny-selectors", "coresets", "4.2, Table 3",
           "At 0.05%, matching beats `k-center` and `least-confidence`.",
           _mean_lead(["k-center", "least-confidence"], TINY), _TINY,
           beats(["k-center", "least-confidence"], TINY)),
    _claim("loses-little", "coresets", "4.2", "With 10% of the rows, matching loses less than 2%.",
           "Under 2%", "We take its mean loss as a percentage of the full dataset's AUROC.",
           checks.loses_little),
    _claim("diffusion", "generators", "4.1, Table 2",
           "Matching beats each diffusion generator, given as many rows.", "Ahead",
           _LARGER, beats(DIFFUSION, LARGER)),
    _claim("diffusion-size", "generators", "4.1, Table 2",
           "Matching beats the diffusion generators by as much as the paper shows.",
           _mean_lead(DIFFUSION, LARGER), _LARGER, beats_by_as_much(DIFFUSION, LARGER)),
    _claim("great", "generators", "4.1, Table 2",
           "Matching beats `great`, a language-model generator, given as many rows.",
           _mean_lead(["great"], LARGER),
           f"{_LARGER} A dataset counts only if `great` learnt its target: on validation rows, "
           "XGBoost must get at least halfway from chance to a random sample's AUROC.",
           beats(["great"], LARGER)),
    _claim("generators-random", "generators", "4.1",
           "A generator's rows train a model about as well as a random sample does.", "Alike",
           "At 5% and 10%, each diffusion generator must be within the margin of `random`.",
           checks.generators_are_like_random),
    _claim("synthesis", "generators", "4.1, Table 2",
           "Matching makes its table 5.5 times faster than the four generators.", "5.5 times",
           _SYNTHESIS, checks.is_quicker("synthesis", True, 5.5)),
    _claim("synthesis-diffusion", "generators", "4.1, Table 2",
           "Matching makes its table 2.65 times faster than the diffusion generators alone.",
           "2.65 times, worked out from the paper's table",
           _SYNTHESIS, checks.is_quicker("synthesis", False, 2.65)),
    _claim("deployment", "generators", "4.1, Table 2",
           "Matching is 100 times faster to deploy than the four generators.", "100 times",
           _DEPLOYMENT, checks.is_quicker("deployment", True, 100)),
    _claim("parameters", "generators", "4.1, Table 2",
           "Matching trains 15.5 times fewer parameters than a generator.", "15.5 times",
           "We count the numbers that matching learns at 10%, and the weights of the diffusion "
           "generators at their published width.",
           checks.has_fewer_parameters, ",.0f", parts=("b", "b-sizes")),
    _claim("dcr", "privacy", "4.1, Table 2", "Matching is as private as the generators, by DCR.",
           "65 to 67, against 62 to 69",
           "At 10%, its DCR must be less than 5 points above the diffusion generators'.",
           checks.has_like_dcr),
    _claim("transfer", "transfer", "4.2, Table 4",
           "Matching's rows serve other learners as well as they serve the MLP.",
           "Losses of 1 to 4 points on average",
           "At 10%, no other learner may lose more than the MLP does by over the margin.",
           checks.transfers),
    _claim("search-time", "search", "4.2, Figure 5",
           "Matching speeds up a search for XGBoost's settings, from end to end.",
           "Significantly faster", "We search 1,000 settings, on all rows and on 10%.",
           checks.search_is_quicker, ".2f", parts=_SEARCH),
    _claim("search-score", "search", "4.2, Figure 5",
           "The settings found on the small table are about as good.", "Very little is lost",
           "Trained on all rows, they must lose less than half a point of AUROC.",
           checks.search_is_as_good, ".2f", parts=_SEARCH),
]  # fmt: skip
