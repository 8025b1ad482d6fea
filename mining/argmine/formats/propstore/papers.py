"""The papers of one store, with their claims and rows under propstore's IDs."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from argmine.errors import ArgmineError
from argmine.exporting.identifiers import identifiers
from argmine.formats.propstore.claims import Claim, Content, Defeat, Paper
from argmine.formats.propstore.verdicts import CLASSIC, grounded
from argmine.reasoning.claims import StanceRow
from argmine.storage.file_names import FileNames, folded


@dataclass(frozen=True)
class StoredPaper:
    """A row or a defeat is stored with the paper of its source."""

    paper: Paper
    claims: dict[str, Claim] = field(default_factory=dict)
    rows: list[StanceRow] = field(default_factory=list)
    defeats: list[Defeat] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # those that its own document has for the claims
    # Each claim with whether it is accepted, once for each reading whose verdicts are kept.
    verdicts: set[tuple[str, bool]] = field(default_factory=set)


def with_content(stored: Mapping[str, StoredPaper], content: Content) -> list[StoredPaper]:
    """The papers that a reading adds to those that are stored, or adds to.

    Debates may have a document in common. It is then one paper, which has the rows of both.
    """
    own_ids: dict[str, dict[str, str]] = defaultdict(dict)
    for id, claim in content.claims.items():
        own_ids[claim.key][id] = id.removeprefix(f"{claim.key}:")
    by_file = {each.paper.file: each for each in stored.values() if each.paper.file}
    names = FileNames(*map(folded, stored))
    papers, full_ids = {}, {}
    for key, paper in content.papers.items():
        if known := by_file.get(paper.file):
            _require_same(known.paper, paper, content.flat)
        old = known or StoredPaper(paper._replace(name=names.take(paper.name)))
        fitted = identifiers(dict.fromkeys([*old.ids, *own_ids[key].values()]))
        papers[key] = StoredPaper(
            old.paper, {**old.claims}, [*old.rows], [*old.defeats], [*fitted], {*old.verdicts}
        )
        for id, own in own_ids[key].items():
            full_ids[id] = f"{old.paper.name}:{fitted[own]}"
            papers[key].claims.setdefault(full_ids[id], content.claims[id])
            if id in content.verdicts:
                papers[key].verdicts.add((full_ids[id], content.verdicts[id]))

    before = [by_file[each.file] for each in content.papers.values() if each.file in by_file]
    rows = {_identity(row) for each in before for row in each.rows}
    for row in content.rows:
        new = replace(row, source=full_ids[row.source], target=full_ids[row.target])
        if _identity(new) not in rows:
            papers[content.claims[row.source].key].rows.append(new)
    defeats = {defeat for each in before for defeat in each.defeats}
    for defeat in content.defeats:
        named = defeat._replace(source=full_ids[defeat.source], target=full_ids[defeat.target])
        if named not in defeats:
            papers[content.claims[defeat.source].key].defeats.append(named)
    if before:
        together = {**stored, **{each.paper.name: each for each in papers.values()}}
        _require_verdicts(together.values(), before[0].paper)
    # A debate is a paper only if it has something of its own.
    return [each for key, each in papers.items() if key or each.claims or len(content.papers) == 1]


def _identity(row: StanceRow) -> StanceRow:
    """Without what names the link, since each debate has its own key for a document."""
    return replace(row, link="", note="")


def _require_verdicts(papers: Collection[StoredPaper], shared: Paper) -> None:
    rows = (row for each in papers for row in each.rows if CLASSIC.attacks(row))
    claims = (id for each in papers for id in each.claims)
    there = grounded(claims, ((row.source, row.target) for row in rows))
    verdicts = (verdict for each in papers for verdict in each.verdicts)
    if differing := [id for id, accepted in verdicts if accepted != (id in there)]:
        raise _cannot_share(
            shared, f"and together they would change the verdict on {min(differing)}"
        )


def _require_same(known: Paper, paper: Paper, flat: bool) -> None:
    if not flat:
        raise _cannot_share(paper, "with the arguments that it has there")
    if known.reading != paper.reading:
        raise _cannot_share(paper, f"in the reading {known.reading}")


def _cannot_share(paper: Paper, cause: str) -> ArgmineError:
    return ArgmineError(
        f"another debate has put {paper.file} into this store, {cause}. "
        "Export this debate to a store of its own."
    )
