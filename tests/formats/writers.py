"""Archives and workbooks, written without the code under test."""

import io
import tarfile
import zipfile
from xml.sax.saxutils import escape

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
RELATIONSHIPS = f'<Relationships xmlns="{PACKAGE}">{{}}</Relationships>'


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tar_of(files, compression=""):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            content = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def workbook(sheets):
    """An .xlsx file from {name: rows}. A sheet may also be {"A1": value}."""
    numbered = list(enumerate(sheets, 1))
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _name in numbered
    )
    start = f'<Relationship Id="r" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    book = f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>'
    return zip_of(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": RELATIONSHIPS.format(start),
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": RELATIONSHIPS.format(links),
            **{f"xl/worksheets/sheet{n}.xml": _sheet(sheets[name]) for n, name in numbered},
        }
    )


def open_document(rows):
    """An .ods file of one sheet."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(text)) for text in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    return zip_of(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="A">{body}</table:table>'
            "</office:body>",
        }
    )


def _sheet(cells):
    if not isinstance(cells, dict):
        cells = {
            f"{chr(ord('A') + column)}{number}": value
            for number, row in enumerate(cells, 1)
            for column, value in enumerate(row)
        }
    body = "".join(_cell(place, value) for place, value in cells.items())
    return f'<worksheet xmlns="{MAIN}"><sheetData><row>{body}</row></sheetData></worksheet>'


def _cell(place, value):
    if not isinstance(value, str):
        return f'<c r="{place}"><v>{value}</v></c>'
    if value.startswith("#"):
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'


def ranked(run):
    """Give each topic's ids as one text."""
    return {topic: str(ids) for topic, ids in run.rankings.items()}
