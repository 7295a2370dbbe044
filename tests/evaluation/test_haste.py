import pytest


@pytest.mark.parametrize(
    ("fast", "slow", "is_named"), [(13, 1, True), (9, 0, False), (12, 13, False)]
)
def test_ten_hasty_answers_are_enough_where_they_are_half_of_all(org, fast, slow, is_named):
    org.pooled([f"http://s{site}.test/" for site in range(fast + slow)])
    desk = org.desk("bo")
    for seconds in [0.6] * fast + [8] * slow:
        desk.answer(desk.resume(), 0, seconds=seconds)
    assert ("too fast to read it" in org("agreement", "--audits").stdout) == is_named
