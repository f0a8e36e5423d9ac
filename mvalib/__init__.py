"""What a student imports: self-checks, pictures and sliders, data, and fast vision engines."""

from mvalib.pictures import compare
from mvalib.selfcheck import check, failed_case, progress
from mvalib.sliders import choice, explore, log_slider, slider
from mvalib.waiting import needs

__all__ = [
    "check",
    "choice",
    "compare",
    "explore",
    "failed_case",
    "log_slider",
    "needs",
    "progress",
    "slider",
]
