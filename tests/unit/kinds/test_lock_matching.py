"""What opens a lock."""

from ssg.puzzles.letters import respellings_of

# The language, the code, what opens it, what is wrong, and what is no answer yet.
TABLE = [
    ("en", "istanbul", ["İstanbul", "ISTANBUL", "ıstanbul"], ["istánbul", "istan bul"], ["", " \u200b"]),
    ("de", "Größe", ["GRÖSSE", "groesse", "GRÖẞE"], ["grosse"], []),
    ("da", "Aarhus", ["århus"], ["arhus"], []),
    ("en", "Größe", ["grösse"], ["groesse"], []),
    ("el", "οδός", ["ΟΔΌΣ", "οδόσ"], ["οδος"], []),
    ("ja", "かぎ", ["カギ", "ｶｷﾞ"], ["かき"], []),
    ("fa", "کلید", ["كليد", "كلىد"], ["کلد"], []),
    ("en", "B-52 x²", ["b–۵۲  X2"], ["B52 x2", "b"], []),
    ("en", ".- --", [".– ––"], [".- -"], []),
    (
        "en",
        "456",
        ["۴۵۶", "４ー５ー６", "4, 5, 6.", "⁴⁵⁶"],
        ["465", "4560", "-456", "456a"],
        ["45", "4-5", "abc"],
    ),
    ("en", "12-34-56", ["123456", "12 34 56"], ["12-34-57"], ["12-34"]),
    ("en", "101.5", ["١٠١٫٥"], ["1015"], []),
    ("en", "-5", ["−5"], ["5"], []),
    ("en", "*12#", ["＊12＃"], ["12"], []),
]


def test_what_opens_a_lock(javascript):
    cases = [
        ([typed, {"code": code, "respellings": respellings_of(language)}], verdict)
        for language, code, *groups in TABLE
        for group, verdict in zip(groups, ({"correct": True}, {"correct": False}, None), strict=True)
        for typed in group
    ]
    calls = [call for call, _ in cases]
    assert list(zip(calls, javascript("kinds/lock-matching", "judgeLock", calls), strict=True)) == cases
