"""Whatever kind and roles the user picks for a file, the preview has something sound to show."""

from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.formats.tables.layouts import KINDS, SKIP
from assessor.importing.preview import preview_file

FILES = [
    "1 Q0 a 1 2 t\n1 Q0 http://b/c d.htm 2 1 t more\n1 Q0\n",
    "1,http://a/,home\n2,http://b/x,y.htm\n",
    "topic,docno,ana,bo\n1,a,1,\n",
    "1 night ferry\n2 museum\n",
    "<top><num>1<title>a<type>b</top>",
    '{"1": {"a": 2}}',
    "x",
]


@settings(max_examples=150)
@given(st.sampled_from(FILES), st.sampled_from(list(KINDS)), st.data())
def test_any_choice_gives_rows_under_roles(tmp_path, content, kind, data):
    (path := tmp_path / "file").write_text(content)
    first = preview_file(path, kind)
    any_role = st.sampled_from([SKIP, *KINDS[kind].roles])
    roles = tuple(data.draw(any_role) for _role in first.roles)
    for preview in (first, preview_file(path, kind, roles)):
        assert all(len(row) == len(preview.roles) for row in preview.rows)
        assert bool(preview.problem) != bool(preview.summary)


def test_a_url_with_blanks_shows_as_one_cell(tmp_path):
    (path := tmp_path / "file").write_text("1 1 2 http://a/\n1 2 1 http://b/c d.htm\n")
    assert preview_file(path, "runs").rows[1] == ["1", "2", "1", "http://b/c d.htm"]
