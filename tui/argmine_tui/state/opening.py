"""From the path that a user names to an open document."""

from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile, new_file, open_file
from argmine.storage.project import annotation_path, is_annotation
from argmine_tui.launch import Launch
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.state.open_document import OpenDocument


def open_document(path: Path, launch: Launch) -> tuple[OpenDocument, str]:
    """Open an annotation file, or a text with the annotation that it has or is to get.

    The string is what the user should be told about how the text was read.
    """
    file, notice = (open_file(path), "") if is_annotation(path) else _for_text(path, launch)
    author = file.document.annotator
    if launch.annotator and author not in ("", launch.annotator):
        raise ArgmineError(
            f"{file.path}: this is the work of {author}, not of {launch.annotator}. "
            "Name the text instead, to get a file of your own."
        )
    return (OpenDebate if file.document.is_debate else OpenDocument)(file, launch), notice


def _for_text(path: Path, launch: Launch) -> tuple[AnnotationFile, str]:
    from argmine.sources import prepare_source

    place = annotation_path(path, launch.annotator)
    existing = open_file(place) if place.exists() else None
    recorded = existing.document.encoding if existing else None
    source = prepare_source(path, launch.encoding or recorded or None, whole_page=launch.whole_page)
    if existing is None:
        document = source.blank_document(place, launch.language or "", launch.annotator)
        return new_file(place, document), " ".join(source.notices)
    named, text = existing.source_path, existing.document.text
    if named and text is not None and text != source.text and not named.samefile(source.path):
        raise ArgmineError(f"{place}: this annotates {named}, not {path}. Rename one of the texts.")
    return existing, ""
