import pytest

from argmine_tui.screens.prompt_screen import editor_command

NOTEPAD = r"C:\Program Files\Notepad++\notepad++.exe"


@pytest.mark.parametrize(
    ("editor", "windows", "command"),
    [
        (f'"{NOTEPAD}"', True, [NOTEPAD]),
        (f"'{NOTEPAD}' -multiInst", True, [NOTEPAD, "-multiInst"]),
        (r'C:\ed.exe --rc="C:\my files\#1"', True, [r"C:\ed.exe", r"--rc=C:\my files\#1"]),
        (r"/opt/my\ editor/ed 'a b'", False, ["/opt/my editor/ed", "a b"]),
    ],
)
def test_quotes_group_words_and_are_no_part_of_them(editor, windows, command):
    assert editor_command(editor, windows=windows) == command


def test_the_path_of_a_program_needs_no_quotes(tmp_path):
    (program := tmp_path / "ana's editor.exe").touch(0o755)
    assert editor_command(str(program), windows=True) == [str(program)]
