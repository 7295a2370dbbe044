import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessor.formats.tables.numbers import plain_decimals, plain_whole_numbers
from assessor.support.lines import Lines, Slices


def cells(texts):
    return Slices.of(Lines.of_texts(texts))


@given(st.lists(st.text("0123456789", min_size=1, max_size=18), min_size=1))
def test_whole_numbers_are_read_as_python_reads_them(texts):
    assert plain_whole_numbers(cells(texts)).tolist() == list(map(int, texts))


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_decimals_are_read_exactly(values, with_sign):
    texts = [f"{value:+}" if with_sign else repr(value) for value in values]
    assert plain_decimals(cells(texts)).tolist() == values


@pytest.mark.parametrize("read", [plain_whole_numbers, plain_decimals])
@pytest.mark.parametrize("odd", ["", "1,5", "1-2", "1_0", "nan", "１", "1 2", "/", ":"])
def test_an_odd_cell_is_left_for_a_closer_look(read, odd):
    with pytest.raises(ValueError):
        read(cells(["10", odd, "3"]))
