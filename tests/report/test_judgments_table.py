import csv

from tests.builders import A, B, C, D, place, say


def test_each_persons_current_answers_come_with_reasons_notes_and_seconds(org):
    org.pooled([A, B, C, D])
    desk = say(org.desk("张三"), {A: "no", C: "later"})
    desk.answer(place(desk, A), 1, seconds=12.5)
    desk.answer(place(desk, B), 0, reason=2, seconds=3)
    desk.write_note(place(desk, B), "=1+1")
    desk.write_note(place(desk, D), "Is a forum a site?")
    org("rule", "1", A, "no", "--lead", "lead", "--reason", "A shop.")
    org.votes("gone", {A: 1})
    org("withdraw", "assessor", "gone")
    rows = csv.DictReader(org("export judgments").stdout_bytes.decode("utf-8-sig").splitlines())
    columns = "id", "assessor", "kind", "grade", "answer", "reason", "note", "seconds"
    assert [tuple(row[column] for column in columns) for row in rows] == [
        (A, "lead", "ruling", "0", "No", "", "A shop.", ""),
        (A, "张三", "vote", "1", "Key resource", "", "", "12.5"),
        (B, "张三", "vote", "0", "No", "Not credible", "'=1+1", "3.0"),
        (C, "张三", "vote", "", "later", "", "", "5.0"),
        (D, "张三", "note", "", "", "", "Is a forum a site?", ""),
    ]
