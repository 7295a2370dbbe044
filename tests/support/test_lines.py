import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessor.support.lines import Lines, Slices

# Long strings span several pieces, and often differ only in a late byte or in their length.
STRINGS = st.builds(
    lambda count, end: b"x" * count + end,
    st.sampled_from([0, 6, 7, 8, 62, 63, 64, 65, 127, 200]),
    st.sampled_from([b"", b"a", b"b", b"\0", b"~", b"ab", b"\xff"]),
)
LISTS = st.lists(STRINGS, max_size=40)


def sliced(strings):
    return Slices.of(Lines.of(strings))


@given(LISTS, st.randoms())
def test_strings_are_taken_in_any_order(strings, random):
    rows = random.choices(range(len(strings)), k=len(strings))
    taken = sliced(strings)[np.array(rows, int)]
    assert list(taken) == list(taken.lines()) == [strings[row] for row in rows]
    assert taken.lines().sizes.tolist() == [len(strings[row]) + 1 for row in rows]


@given(LISTS)
def test_the_first_equal_string_is_the_one_that_a_list_finds(strings):
    assert sliced(strings).first_equal().tolist() == list(map(strings.index, strings))


@pytest.mark.parametrize("stems", [[0], [3, 20], [0, 60, 61, 64, 65, 200]])
def test_many_strings_behave_as_in_a_list(stems):
    """So many are hashed, and pass NumPy's buffers, which must keep the order of writes."""
    random, seen = np.random.default_rng(len(stems)), {}
    numbers = random.integers(10_000, size=30_000).tolist()
    strings = [b"x" * stems[n % len(stems)] + (b"%d" % n).replace(b"7", b"\0") for n in numbers]
    rows = random.permutation(len(strings))
    shuffled = [strings[row] for row in rows]
    assert list(sliced(strings)[rows].lines()) == shuffled
    firsts = [seen.setdefault(each, row) for row, each in enumerate(shuffled)]
    assert sliced(strings)[rows].first_equal().tolist() == firsts


@given(LISTS)
def test_strings_differ_as_bytes_do(strings):
    slices = sliced(strings)
    others = np.roll(np.arange(len(strings)), 1)
    assert slices.differ_from(others).tolist() == [
        s != strings[n - 1] for n, s in enumerate(strings)
    ]


@given(LISTS)
def test_strings_are_found_by_their_bytes(strings):
    slices, numbered = sliced(strings), list(enumerate(strings))
    assert list(slices.numbered(slices.rows_with(b"~"))) == [p for p in numbered if b"~" in p[1]]
    assert slices.rows_starting_with(b"a").tolist() == [n for n, s in numbered if s[:1] == b"a"]
    assert slices.rows_beyond_ascii().tolist() == [n for n, each in numbered if not each.isascii()]


@given(LISTS, LISTS)
def test_lines_are_found_among_known_ones(strings, known):
    places = Lines.of(strings).places_in(Lines.of(known), np.arange(1, len(strings), 2))
    assert places.tolist() == [[*known, each].index(each) for each in strings[1::2]]


@given(st.lists(LISTS, min_size=1, max_size=4))
def test_joined_lines_split_into_their_parts(parts):
    joined = Slices.of(*map(Lines.of, parts)).lines()
    assert list(map(list, joined.split(map(len, parts)))) == parts
