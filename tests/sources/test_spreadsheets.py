import asyncio
import shutil
from pathlib import Path

import pytest

import argmine
from argmine.sources import prepare_source, spreadsheets
from argmine.sources.spreadsheets import spread_table

CLOSE = "Close the ford, because it floods."
KEEP = 'Keep the "café" open; we need it.\nIt is old.'
QUOTED = '"' + KEEP.replace('"', '""') + '"'
TABLE = f'id,author,comment\n1,Ann,"{CLOSE}"\n2,Bo,{QUOTED}\n'


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(table, column=None, encoding="utf-8"):
    Path("t.csv").write_bytes(table.encode(encoding))
    found = spread_table(Path("t.csv"), column).texts
    return {path.stem: path.read_text(encoding="utf-8").removesuffix("\n") for path in found}


def test_a_document_for_each_row(run, shared):
    shutil.copyfile(shared / "cases/genres/comments.csv", "comments.csv")
    result = run("mine", "comments.csv")
    assert result.exit_code == 0
    assert "3 texts from the column 'comment'" in result.stderr
    first, _, third = (argmine.load(f"comments/comments-{n}.yaml") for n in "123")
    wordings = [each.text for each in first.statements.values()]
    assert wordings == ["The ford should close.", "It floods every winter."]
    assert first.date == "2026-03-02 09:14"
    assert third.text == 'A bridge is the "cheap" option.\nIt would last a century.\n'
    assert "comments-2" in run("status", "comments").stdout
    assert len(argmine.debate("comments", "comments.yaml").added) == 3
    assert run("mine", "comments.csv").exit_code == 0


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        (TABLE.replace("\n", "\r\n"), "utf-8-sig"),
        (f"id;author;comment\n1;Ann;{CLOSE}\n2;Bo;{QUOTED}", "cp1252"),
        (f"sep=;\nID;Name;Text\n1;Ann;{CLOSE}\n2;Bo;{QUOTED}", "utf-8"),
        (f"id\tauthor\tcomment\n1\tAnn\t{CLOSE}\n2\tBo\t{QUOTED}\n", "utf-16"),
        ("Comments,,\nExported,2026-03-02,\n,,\n" + TABLE + ",,\n\n3,Cy,\n", "utf-8"),
        (
            f'Survey\n\n,Response ID,Name,Why, do you think?\n0,1,Ann,"{CLOSE}"\n1,2,Bo,{QUOTED}',
            "utf-8",
        ),
        (
            f'Docket ID, Item ID, First Name, Text\nD, 1, Ann, "{CLOSE}"\nD, 2, Bo, {QUOTED}',
            "utf-8",
        ),
    ],
)
def test_as_spreadsheets_save_it(table, encoding):
    assert texts(table, encoding=encoding) == {"t-1": CLOSE, "t-2": KEEP}
    assert prepare_source(Path("t/t-2.txt")).metadata == {"author": "Bo"}


@pytest.mark.parametrize(
    "table",
    [
        f"comment\n{CLOSE}\n{QUOTED}\n",
        f"Your view\n{CLOSE}\n{QUOTED}\n",
        f"{CLOSE}\n{QUOTED}\n",
        f'7,"{CLOSE}"\n8,{QUOTED}\n',
        f"Nr;Meinung\n7;{CLOSE}\n8;{QUOTED}\n",
    ],
)
def test_with_one_column_or_no_known_names(table):
    assert list(texts(table).values()) == [CLOSE, KEEP]


def test_it_asks_which_of_two_columns_and_remembers():
    table = "id,for,against\n1,It floods each and every winter.,The detour is far too long.\n"
    with pytest.raises(argmine.ArgmineError, match=r"--column: 'for' \(B\), 'against' \(C\)"):
        texts(table)
    assert not Path("t").exists()
    assert texts(table, "B") == texts(table) == {"t-1": "It floods each and every winter."}
    assert texts(table, "Against") == {"t-against-1": "The detour is far too long."}


@pytest.mark.parametrize("id", ["id", "votes"])
def test_a_table_that_grew_and_was_sorted_moves_nothing(id):
    def mined(rows):
        Path("t.csv").write_text("\n".join([f"{id},date,text", *rows]))
        drafts = argmine.mine_files("t.csv", notify=lambda _: None)
        assert not any(each.error for each in drafts)
        return [argmine.load(each.out) for each in drafts]

    rows = ["a,May,Close it now.", "A,May,Keep it open.", "a,June,Close it now."]
    mined(rows)
    before = {path: path.read_bytes() for path in Path("t").glob("t-*")}
    new = mined(["a,July,Close it now.", "b,July,Build a bridge.", *reversed(rows)])
    assert [each.date for each in new] == ["July", "July"]
    assert len(before) == 6
    assert before == {path: path.read_bytes() for path in before}


def test_a_changed_row_gets_a_new_text_and_a_corrected_text_stays():
    texts(TABLE)
    Path("t/t-2.txt").write_text("Corrected.")
    assert texts(TABLE.replace("floods", "freezes")) == {
        "t-1-2": CLOSE.replace("floods", "freezes"),
        "t-2": "Corrected.",
    }
    assert Path("t/t-1.txt").read_text() == f"{CLOSE}\n"


def test_an_id_leads_to_no_other_folder():
    assert list(texts("id,text\n../../x,Close it.")) == ["t-.._.._x"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('id,text\n1,Close it.\n2,"Keep it.\n3,Build.', "t.csv:3: a cell of this row opens"),
        (f"id,text\n1,Keep it.\n2,{CLOSE}\n3,Build.", "t.csv:3: this row has more cells"),
        ("id,text\n", "no rows"),
        ("", "no rows"),
        ("id,votes\n1,2\n", "no column seems to hold texts"),
        ("id,text\n" + "1,Yes.\n" * 11, "limit of 10 rows"),
    ],
)
def test_what_cannot_be_read_is_named(table, message, monkeypatch):
    monkeypatch.setattr(spreadsheets, "ROW_LIMIT", 10)
    with pytest.raises(argmine.ArgmineError, match=message):
        texts(table)


def test_a_table_that_was_annotated_as_one_text_stays_one():
    Path("t.csv").write_text(TABLE, encoding="utf-8")
    with pytest.raises(argmine.ArgmineError, match="mine_files"):
        argmine.mine(Path("t.csv"))
    Path("t.yaml").write_text("format: 1\nsource: t.csv\n")
    [draft] = argmine.mine_files("t.csv", force=True)
    assert argmine.load(draft.out).text == TABLE


def test_an_index_of_the_first_release_opens():
    folder = shutil.copytree(Path(__file__).parents[1] / "format1/table", "table")
    spread = spread_table(Path(folder, "ford.csv"))
    assert [path.name for path in spread.texts] == ["ford-1.txt"]
    assert "0 new" in spread.notices[0]
    assert prepare_source(spread.texts[0]).metadata == {"author": "Ann", "date": "2026-03-02"}


def test_the_app_lists_the_rows():
    from argmine_tui.app import AnnotateApp, open_document
    from argmine_tui.suggestions import Launch

    async def listed():
        app = AnnotateApp(Path("t.csv"))
        async with app.run_test() as pilot:
            await pilot.pause()
            return app.export_screenshot()

    Path("t.csv").write_text(TABLE, encoding="utf-8")
    assert "t-2" in asyncio.run(listed())
    assert open_document(Path("t/t-2.txt"), Launch(suggestions=False))[0].document.author == "Bo"


def test_a_second_run_keeps_to_its_column_among_two_of_one_name(tmp_path):
    (path := tmp_path / "ford.csv").write_text("id,Why,Why\n1,Yes,It floods in every winter.\n")
    (text,) = spread_table(path).texts
    assert text.read_text() == "It floods in every winter.\n"
    assert spread_table(path).texts == [text]
