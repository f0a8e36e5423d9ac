import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import ShippedFunction

ARRAYS = arrays.arrays(
    st.sampled_from(["?", "u1", ">i4", "f4", "f8", "c16", "U3"]),
    arrays.array_shapes(min_dims=0, min_side=0),
)
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | ARRAYS,
    lambda parts: st.lists(parts) | st.tuples(parts, parts) | st.dictionaries(st.text(), parts),
    max_leaves=8,
)


@given(PLAIN)
def test_plain_data_comes_back_the_same(value):
    back = serialization.decode(serialization.encode(serialization.plain(value)))
    np.testing.assert_equal(back, value)
    assert type(back) is type(value)


@given(PLAIN, st.integers(0, 10**4), st.binary(max_size=6), st.integers(0, 6))
def test_a_damaged_message_is_plain_data_or_is_refused(value, at, inserted, removed):
    data = serialization.encode(value)
    at %= len(data)
    try:
        back = serialization.decode(data[:at] + inserted + data[at + removed :])
    except serialization.NotPlain:
        return
    assert serialization.encode(serialization.plain(back)) == serialization.encode(back)


@pytest.mark.parametrize(
    "header",
    [
        b'{"array":["O",[1]]}',
        b'{"array":["f8",[1000000000000,0]]}',
        b'{"array":["f8",[-1]]}',
        b'{"array":["U0",[100000,100000]]}',
        b"[" * 100_000,
    ],
    ids=["objects", "a long empty axis", "negative", "empty items", "nested"],
)
def test_a_forged_header_is_refused(header):
    with pytest.raises(serialization.NotPlain):
        serialization.decode(len(header).to_bytes(4, "little") + header + bytes(8))


def test_code_and_generators_cross_only_from_a_trusted_sender():
    data = serialization.encode(
        [ShippedFunction("def f(): return 7", "f"), np.random.default_rng(5)]
    )
    function, rng = serialization.decode(data, trusted=True)
    assert function() == 7 and rng.random() == np.random.default_rng(5).random()
    with pytest.raises(serialization.NotPlain):
        serialization.decode(data)
