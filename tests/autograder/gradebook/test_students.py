from hypothesis import given
from hypothesis import strategies as st

from autograder.gradebook.students import safe_id


@given(st.text())
def test_any_text_makes_a_safe_id(text):
    made = safe_id(text)
    assert made.isascii() and made[0].isalnum() and safe_id(made) == made and len(made) <= 64
    assert not set(made) & set("/\\\"'<>&+*?[]#%, \n")
