"""Fast inference on batches of chains, and stereo matching with it."""

from mvalib.structured.chains import min_marginals, viterbi
from mvalib.structured.stereo import census_costs, fill_occlusions

__all__ = ["census_costs", "fill_occlusions", "min_marginals", "viterbi"]
