from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assessor.support.lines import Lines, Slices

# Long strings span several pieces, and often differ only in a late byte or in their length.
STRINGS = st.builds(
    lambda count, end: b"x" * count + end,
    st.sampled_from([0, 6, 7, 8, 62, 63, 64, 127, 300]),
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


def test_strings_are_told_apart_whatever_the_hash(monkeypatch):
    monkeypatch.setattr("os.urandom", bytes)
    assert Slices.of(Lines.of_texts("abcabd")).first_equal().tolist() == [0, 1, 2, 0, 1, 5]


@given(LISTS)
def test_strings_differ_as_bytes_do(strings):
    slices = sliced(strings)
    assert slices[1:].differ(slices[:-1]).tolist() == [a != b for a, b in pairwise(strings)]


@given(LISTS)
def test_strings_are_found_by_their_bytes(strings):
    slices, numbered = sliced(strings), list(enumerate(strings))
    assert list(slices.numbered(slices.rows_with(b"~"))) == [p for p in numbered if b"~" in p[1]]
    assert slices.rows_beyond_ascii().tolist() == [n for n, each in numbered if not each.isascii()]


@given(st.lists(LISTS, min_size=1, max_size=4))
def test_joined_lines_split_into_their_parts(parts):
    joined = Slices.of(*map(Lines.of, parts)).lines()
    assert list(map(list, joined.split(map(len, parts)))) == parts
