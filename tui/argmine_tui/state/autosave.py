"""Keeping a file on disk in step with its editor, and knowing why it is not."""

from argmine.errors import ArgmineError
from argmine.storage.disk import stamp
from argmine.storage.editor import ChangedOutsideError, Editor


class Autosave:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._seen = self._stamps()
        # Why the work in memory is not on disk; empty when it is.
        self.failure = ""
        # Whether that is a change from outside that clashes with it, or the file's removal.
        self.clashed = self.file_gone = False

    def _stamps(self) -> tuple[object, object]:
        return stamp(self._editor.file.path), stamp(self._editor.file.source_path)

    def save(self, *, recreate: bool = False) -> bool:
        """Save, or note the failure. Was a change from outside taken in?"""
        outside = False
        try:
            outside = self._editor.save(recreate=recreate)
            self.failure, self.file_gone = "", False
        except ArgmineError as error:
            self.failure, self.clashed = str(error), isinstance(error, ChangedOutsideError)
        self._note_if_gone()
        return outside

    def files_changed(self) -> bool:
        """Has the file or its text been touched since the last `look`?"""
        return self._stamps() != self._seen

    def look(self) -> bool:
        """Note the present state of the file and its text. Has the text been touched?"""
        (_, text_was), self._seen = self._seen, self._stamps()
        self._note_if_gone()
        return self._seen[1] != text_was

    def _note_if_gone(self) -> None:
        if self._editor.missing:
            self.failure = f"{self._editor.file.path} was deleted or moved by another program."
            self.clashed, self.file_gone = False, True
