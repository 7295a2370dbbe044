import json

from tests.collection.records import jsonl, site


def test_search_lists_ids_and_titles(assessor, campaign, tmp_path):
    assert "no collection" in assessor("search", campaign.path, "茶", status=1).stderr
    (tmp_path / "web").write_bytes(site({"http://a.test/": "<title>绿茶 tea</title>"}))
    (tmp_path / "texts").write_bytes(jsonl("7", "Green tea is \x1b[31m good for you"))
    assessor("import", "collection", campaign.path, tmp_path / "web", tmp_path / "texts")
    assert json.loads(assessor("search", campaign.path, "tea", "--json").stdout) == [
        {"id": "http://a.test/", "url": "http://a.test/", "title": "绿茶 tea"},
        {"id": "7", "url": None, "title": "Green tea is \x1b[31m good for you"},
    ]
    assert assessor("search", campaign.path, "TEA", "茶").stdout == "http://a.test/\t绿茶 tea\n"
    assert assessor("search", campaign.path, "tea", "--limit", 1).stdout.count("\n") == 1
    assert "7\tGreen tea is \ufffd[31m" in assessor("search", campaign.path, "green").stdout
    assert assessor("search", campaign.path, "coffee", "--json").stdout == "[]\n"
    assert "No page" in assessor("search", campaign.path, "coffee").stderr
