"""The digests by which a debate notices that a statement which it links was reworded."""

from collections.abc import Sequence
from dataclasses import replace

from argmine.document.debate import wording_digest
from argmine.document.model import Document, Statement
from argmine.document.qualified import key_of
from argmine.document.readings import every_entry


def recording(before: Document, after: Document) -> Document:
    """An edit's result, with digests for the statements that it links, and none for unlinked."""
    if not after.is_debate:
        return after
    linked, earlier = dict.fromkeys(after.mentions), set(before.mentions)
    kept = {id: digest for id, digest in after.wordings.items() if id in linked and id in earlier}
    new = [id for id in linked if key_of(id) and id not in earlier]
    return replace(after, wordings=kept | _digests(after, new))


def confirmed(debate: Document, id: str) -> Document:
    """The debate with the digest of a statement's present wording."""
    return replace(debate, wordings={**debate.wordings, **_digests(debate, [id])})


def _digests(debate: Document, ids: Sequence[str]) -> dict[str, str]:
    entries = every_entry(debate) if ids else {}
    found = ((id, entries.get(id)) for id in ids)
    return {id: wording_digest(entry) for id, entry in found if isinstance(entry, Statement)}
