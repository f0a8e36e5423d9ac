"""What a student imports: self-checks, pictures and sliders, data, and fast vision engines."""

from mvalib.workbook.display.hint_ladder import hint
from mvalib.workbook.display.pictures import compare
from mvalib.workbook.display.progress import progress
from mvalib.workbook.display.public_checks import check, failed_case
from mvalib.workbook.display.sliders import choice, explore, log_slider, slider
from mvalib.workbook.display.stand_ins import with_stand_in
from mvalib.workbook.display.waiting import needs
from mvalib.workbook.work.in_notebook import hand_in, set_up, update

__all__ = [
    "check",
    "choice",
    "compare",
    "explore",
    "failed_case",
    "hand_in",
    "hint",
    "log_slider",
    "needs",
    "progress",
    "set_up",
    "slider",
    "update",
    "with_stand_in",
]
