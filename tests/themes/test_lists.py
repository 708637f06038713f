import shutil
from pathlib import Path

import pytest

from scorekeeper.errors import Refused
from scorekeeper.themes.list_file import LARGEST_LIST, LONGEST_THEME, MOST_THEMES, themes_in
from scorekeeper.themes.lists import ThemeLists, built_in

FIXTURE = Path(__file__).parents[1] / "fixtures" / "themes-format-1"
THEMES = ["Cafés", "Lions, tigers and bears", "Gran\u2019s garden", "1984"]
TEXT = "\n".join(THEMES) + "\n"
COLUMN = TEXT.replace(THEMES[1], f'"{THEMES[1]}"')


def sheet(*rows, between):
    heading, row = rows
    lines = [heading, *(row.format(n=n, theme=theme) for n, theme in enumerate(THEMES))]
    return "\r\n".join(lines).replace("|", between)


@pytest.fixture
def lists(home):
    return ThemeLists(home / "themes")


def test_there_are_plenty_of_built_in_themes_and_none_twice():
    themes = built_in()
    assert len(themes) >= 400
    assert themes_in("\n".join(themes).encode(), is_table=False) == themes
    stems = {theme.casefold().removeprefix("the ").removesuffix("s") for theme in themes}
    assert len(stems) == len(themes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", TEXT),
        ("a.txt", TEXT.replace("\n", "\r\n\r\n")),
        ("a.txt", TEXT.replace("\n", " \xa0\r")),
        ("a.txt", TEXT + "CAFÉS\n"),
        ("a.txt", f"Themes:\n{COLUMN}"),
        ("a.txt", f"```text\n{TEXT}```\n"),
        ("a.txt", sheet("No.|Theme", "{n}|{theme}", between="\t")),
        ("a.csv", COLUMN),
        ("a.csv", TEXT),
        ("a.csv", f"# Exported today\n# By Ann\nTheme\n{COLUMN}"),
        ("a.csv", sheet("Theme|Votes", "{theme}|{n}", between=";") + "\r\nTotal;6"),
        ("a.CSV", sheet("Theme|By", '"{theme}"|Ann', between=",")),
        ("a.csv", sheet("By|THEME|", "Ann|{theme}|", between=";")),
        ("a.csv", sheet("sep=;\r\nTheme|By", "{theme}|Ann", between=";")),
        ("a.csv", sheet("Quiz night|\r\n|\r\nTheme|By", '"{theme}"|Ann', between=",")),
        ("a.csv", sheet("", '{n}|"{theme}"', between=",")),
        ("a.csv", ", ".join(f'"{theme}"' for theme in THEMES)),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(lists, name, text, encoding):
    assert lists.add(name, text.encode(encoding)) == "a"
    assert lists.sizes() == {"a": 4}
    assert set(lists.shuffled(["a"])[:4]) == set(THEMES)


def test_themes_stay_text_in_any_script():
    themes = ["動物", "Животные", "حيوانات", "می\u200cرود", "👩\u200d💻", "<b>Hi</b>", "=SUM(A1)"]
    assert themes_in("\n".join(themes).encode(), is_table=True) == themes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_run_of_accents_is_no_garbling_in_a_unicode_file(encoding):
    assert themes_in("Jäääär".encode(encoding), is_table=False) == ["Jäääär"]


def test_a_theme_that_looks_like_a_heading_loses_no_others():
    assert themes_in(b"Pets\nCategories\nCars", is_table=False) == ["Pets", "Categories", "Cars"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no themes"),
        (b"Theme\r\n\r\n", "no themes"),
        (b"PK\x03\x04\x14\x00", "save it as plain text"),
        (rb"{\rtf1 Pets}", "save it as plain text"),
        ("Животные".encode("cp1251"), "in UTF-8"),
        ("Cafés".encode("mac_roman"), "in UTF-8"),
        ("Cafés".encode("cp850"), "in UTF-8"),
        (b"Pets,Ann\nCars,Bob", "several columns"),
        (b"Pets\n" + b"x" * (LONGEST_THEME + 1), "Line 2 is longer"),
        (b"x" * 200_000, "Line 1"),
        (b"\n".join(b"t%d" % n for n in range(MOST_THEMES + 1)), "5,000 themes"),
        (b"x" * (LARGEST_LIST + 1), "500 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_replaces_nothing(lists, data, cause):
    lists.add("ours.txt", b"Pets")
    with pytest.raises(Refused, match=cause):
        lists.add("ours.csv", data)
    assert lists.sizes() == {"ours": 1}


def test_chosen_lists_come_first_and_no_theme_comes_twice(lists):
    lists.add("one.txt", b"Uncle Bob\nPETS")
    lists.add("two.txt", b"uncle bob\nOur street")
    lists.add("unused.txt", b"Never")
    pile = [theme.casefold() for theme in lists.shuffled(["one", "two"])]
    assert sorted(pile[:3]) == ["our street", "pets", "uncle bob"]
    assert len(set(pile)) == len(pile) == len(built_in()) + 2
    assert lists.shuffled() != lists.shuffled()


def test_a_list_is_replaced_and_deleted_by_name(lists):
    lists.add("ours.txt", b"A\nB")
    lists.add("Ours.csv", b"C")
    assert lists.sizes() == {"Ours": 1}
    lists.delete("Ours")
    lists.delete("Ours")
    assert lists.sizes() == {}
    with pytest.raises(Refused, match="no list of themes called “Ours”"):
        lists.shuffled(["Ours"])


@pytest.mark.parametrize(
    ("file_name", "name"),
    [
        ("../../up.txt", "up"),
        (r"C:\Mine\CON.txt", "CON"),
        ("<動物?>.csv", "<動物?>"),
        ("", "Themes"),
    ],
)
def test_a_file_name_is_only_a_name(lists, home, file_name, name):
    assert lists.add(file_name, b"Pets") == name
    assert lists.sizes() == {name: 1}
    assert [path.parent for path in home.parent.rglob("*.json")] == [home / "themes"]


def test_a_list_saved_in_format_1_is_read(lists, home):
    shutil.copytree(FIXTURE, home / "themes")
    assert lists.sizes() == {"Family": 2}
    assert set(lists.shuffled(["Family"])[:2]) == {"Our street", "Crêpes"}


def test_a_newer_list_is_refused_untouched(lists, home):
    (path,) = shutil.copytree(FIXTURE, home / "themes").iterdir()
    path.write_text('{"format": 2}')
    for attempt in (lambda n: lists.add(n, b"A"), lists.delete, lambda n: lists.shuffled([n])):
        with pytest.raises(Refused, match="newer Tableside"):
            attempt("Family")
    assert path.read_text() == '{"format": 2}'


def test_a_damaged_list_stops_no_game_and_can_be_added_again(lists, home):
    (path,) = shutil.copytree(FIXTURE, home / "themes").iterdir()
    path.write_bytes(b"\xff{")
    assert lists.sizes() == {}
    assert len(lists.shuffled()) == len(built_in())
    lists.add("Family.txt", b"Pets")
    assert lists.sizes() == {"Family": 1}
