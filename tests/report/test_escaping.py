import csv

from lxml import html

from assessor.report.table import Table, to_csv
from assessor.stats.resampling import Estimate
from tests.builders import A, B

MARKUP = "<script>alert(1)</script><img/src=x>$\\x$"


def test_titles_notes_and_names_stay_text_in_the_report(org):
    org.topics("1", "2", title=f"中文 {MARKUP}")
    org("guide", "1", MARKUP)
    org("import runs", org.write("x.txt", [f"1 Q0 {A} 1 1.0 {MARKUP}"]), "--team", MARKUP)
    org("pool")
    org.votes(MARKUP, {A: 1, B: 0})
    org.votes("bo", {A: 1, B: 1})
    org("report", "-o", org.folder / "report.html")
    page = html.parse(org.folder / "report.html").getroot()
    assert not page.xpath("//script | //img | //link | //@src")
    assert all(link.startswith("#") for link in page.xpath("//@href"))
    assert {f"中文 {MARKUP}", MARKUP} <= set(page.xpath("//td/text()"))
    assert MARKUP[:32] in page.xpath("//svg//text/text()")


def test_an_empty_campaign_has_a_report(org):
    org("report", "-o", org.folder / "report.html")
    org.topics("1")
    org("report", "-o", org.folder / "report.html")
    assert "Nothing is pooled yet." in (org.folder / "report.html").read_text("utf-8")


def test_csv_opens_in_excel_with_no_cell_run_as_a_formula():
    formulas = ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "＝1"]
    rows = [[text, -0.5] for text in formulas] + [['中文,"x"\ny', Estimate(0.5, (0.25, 0.75))]]
    data = to_csv(Table("t", ["=name", "P"], rows))
    assert data.startswith(b"\xef\xbb\xbf")
    header, *read, last = csv.reader(data.decode("utf-8-sig").splitlines(keepends=True))
    assert header == ["'=name", "P", "P 2.5%", "P 97.5%"]
    assert read == [[f"'{text}", "-0.5", "", ""] for text in formulas]
    assert last == ['中文,"x"\ny', "0.5", "0.25", "0.75"]


def test_text_from_files_cannot_steer_the_terminal(org):
    assert "\x9b" not in org("import runs", org.folder / "\x9b2J.txt", "--task=td", status=1).stderr
    assert "\x9b" not in org.assessor("status", org.folder / "\x9b2J", status=1).stderr
