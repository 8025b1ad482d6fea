"""Who annotates which text: the file that says so, and dealing new texts out."""

import json
import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.project import CORPORA, require_plain_name
from argmine.storage.side_files import Kind, from_toml
from argmine.text.decoding import MEGABYTE, sha256
from argmine.text.words import counted

ROSTER_FILE = "assignments.toml"
_ROSTER = Kind("assignments", from_toml, 20 * MEGABYTE, name="a file of assignments")
_HEADER = """\
# Who annotates which text. You may change a line by hand. argmine assign keeps such changes
# when it adds new texts, but it does not keep comments.
format = 1
"""


@dataclass(frozen=True)
class Roster:
    """Fields are those of schemas/assignments.schema.json, which describes them."""

    annotators: Sequence[str] = ()
    left: Sequence[str] = ()
    overlap: float = 0
    seed: int = 0
    documents: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def of(self, document: str) -> Sequence[str]:
        # A Mac may write é as e and an accent, and the file is read with the two as one.
        return self.documents.get(normalize("NFC", document), ())

    def excused(self, document: str) -> frozenset[str]:
        """The members of the team from whom a text is not expected."""
        return frozenset([*self.annotators, *self.left]).difference(self.of(document))

    def to_bytes(self) -> bytes:
        """A line for each text, so that git can merge two people's changes."""
        values = {"annotators": self.annotators, "left": self.left}
        settings = {**values, "overlap": self.overlap, "seed": self.seed}
        lines = [f"{key} = {_toml(value)}" for key, value in settings.items()]
        lines += ["", "[documents]"]
        lines += (f"{_toml(name)} = {_toml(own)}" for name, own in sorted(self.documents.items()))
        return (_HEADER + "\n".join(lines) + "\n").encode(errors="replace")


def _toml(value: object) -> str:
    """TOML spells these values as JSON does, but for one character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def roster_of(project: Path) -> Roster:
    """It is empty in a project that has none, where everyone may annotate everything."""
    if not (path := project / ROSTER_FILE).is_file():
        return Roster()
    file = _ROSTER.read(path)
    roster = Roster(**{key: value for key, value in file.data.items() if key != "format"})
    if math.isnan(roster.overlap):  # it passes the bounds of any schema
        raise file.fault(("overlap",), "nan is not a number. Give a share from 0 to 1.")
    team = [*roster.annotators, *roster.left]
    for document, names in roster.documents.items():
        for name in names:
            if name not in team:
                remedy = did_you_mean(name, team) or " Add the name there, or choose another."
                problem = f"'{name}' is not among the annotators.{remedy}"
                raise file.fault(("documents", document), problem)
    return roster


def with_team(roster: Roster, project: Path, names: Sequence[str], left: Sequence[str]) -> Roster:
    """The roster for these annotators, or without any for those whom it has. Nobody just goes."""
    known = [*roster.annotators, *roster.left]
    for name in left:
        if name not in known:
            remedy = did_you_mean(name, known) or " Check the name."
            raise ArgmineError(f"{name} cannot leave, as nothing was assigned to them.{remedy}")
        if name in names:
            raise ArgmineError(f"{name} cannot both annotate and leave. Name them only once.")
    names = names or [name for name in roster.annotators if name not in left]
    _require_usable(names, project)
    for name in roster.annotators:
        if name not in (*names, *left):
            count = sum(name in own for own in roster.documents.values())
            raise ArgmineError(
                f"{name} has {counted(count, 'text')}, and is not among the annotators. Name "
                f"{name} too, or give what they have not finished to the others with --left {name}",
                project / ROSTER_FILE,
            )
    return replace(roster, annotators=names, left=[each for each in known if each not in names])


def _require_usable(names: Sequence[str], project: Path) -> None:
    if not names:
        raise ArgmineError("say who annotates, as in: --annotators ana,ben")
    times = Counter(name.casefold() for name in names)  # folders may ignore case
    for name in names:
        require_plain_name(name)
        if times[name.casefold()] > 1:
            raise ArgmineError(f"{name} is named twice. Give each annotator a name of their own.")
        if (project / CORPORA / name).is_dir():
            raise ArgmineError(f"{name} is also a folder of texts. Choose another name for them.")


def without_leavers(roster: Roster, has_finished: Callable[[str, str], bool]) -> Roster:
    """Who has left keeps only what they finished. A text that then has nobody is new again."""
    documents = {
        document: [name for name in own if name not in roster.left or has_finished(name, document)]
        for document, own in roster.documents.items()
    }
    return replace(roster, documents={name: own for name, own in documents.items() if own})


def dealt(roster: Roster, words: Mapping[str, int], begun: Mapping[str, Collection[str]]) -> Roster:
    """The roster with every text that `words` has. `begun` says who already works on a new one.

    The share for all is drawn by lot. Each other text, from the longest down, goes to the person
    who has the fewest words so far.
    """

    def lot(name: str) -> str:
        """It rests on nothing else, so it is the same in every release and on every system."""
        return sha256(f"{roster.seed} {name}")

    team, documents = sorted(roster.annotators), dict(roster.documents)
    # What several have begun is shared already, so it comes first.
    new = sorted(words.keys() - documents, key=lambda name: (len(begun[name]) < 2, lot(name)))
    shared = sum(len(documents.get(name, ())) > 1 for name in words)
    wanted = max(round(roster.overlap * len(words)), 1) if roster.overlap and team[1:] else 0
    documents |= dict.fromkeys(new[: max(wanted - shared, 0)], team)
    documents |= {
        name: sorted(begun[name]) for name in new if begun[name] and name not in documents
    }
    load = words_by_annotator(replace(roster, documents=documents), words)
    in_turn = sorted(team, key=lot)
    for name in sorted((each for each in new if each not in documents), key=lambda n: -words[n]):
        annotator = min(in_turn, key=load.__getitem__)
        documents[name] = [annotator]
        load[annotator] += max(words[name], 1)
    return replace(roster, documents=documents)


def words_by_annotator(roster: Roster, words: Mapping[str, int]) -> Counter[str]:
    load = Counter(dict.fromkeys(roster.annotators, 0))
    for document, count in words.items():
        load.update(dict.fromkeys(roster.of(document), count))
    return load
