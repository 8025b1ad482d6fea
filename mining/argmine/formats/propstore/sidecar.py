"""The SQLite file that classic propstore queries."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from argmine.formats.propstore.claims import CONCEPT, DEFINITION, FORM
from argmine.formats.propstore.papers import StoredPaper

# SQLite keeps this at byte 68 of the file. It tells our sidecar from one of `pks build`.
_APPLICATION_ID = b"argm"
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};
CREATE TABLE concept (
  id TEXT PRIMARY KEY, canonical_name TEXT, kind_type TEXT, form TEXT, form_parameters TEXT,
  status TEXT, domain TEXT, definition TEXT
);
CREATE TABLE claim (
  id TEXT PRIMARY KEY, type TEXT NOT NULL, concept_id TEXT, value REAL, statement TEXT
);
CREATE TABLE claim_stance (
  claim_id TEXT NOT NULL, target_claim_id TEXT NOT NULL, stance_type TEXT NOT NULL,
  strength TEXT, conditions_differ TEXT, note TEXT, resolution_method TEXT, resolution_model TEXT,
  embedding_model TEXT, embedding_distance REAL, pass_number INTEGER, confidence REAL
);
CREATE TABLE defeat (
  attacker_id TEXT NOT NULL REFERENCES claim(id), target_id TEXT NOT NULL REFERENCES claim(id),
  attack_type TEXT NOT NULL, preference_principle TEXT NOT NULL, set_comparison TEXT NOT NULL,
  attacker_strength REAL, target_strength REAL
);
"""
_INSERT_STANCE = """
INSERT INTO claim_stance (claim_id, target_claim_id, stance_type, strength, conditions_differ,
  note, resolution_method, confidence) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""


def build(papers: Iterable[StoredPaper], concept_id: str) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        concept = (concept_id, CONCEPT, FORM, FORM, DEFINITION)
        database.execute(
            "INSERT INTO concept VALUES (?, ?, ?, ?, NULL, 'accepted', NULL, ?)", concept
        )
        for paper in papers:
            _insert(database, paper)
        database.commit()
        return database.serialize()


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(72)[68:] == _APPLICATION_ID


def _insert(database: sqlite3.Connection, paper: StoredPaper) -> None:
    database.executemany(
        "INSERT INTO claim (id, type, statement) VALUES (?, 'observation', ?)",
        ((id, claim.text) for id, claim in paper.claims.items()),
    )
    database.executemany(
        _INSERT_STANCE,
        (
            (
                *(row.source, row.target, row.type),
                *(row.strength, row.conditions_differ or None, row.note),
                *(None if row.confidence is None else "human", row.confidence),
            )
            for row in paper.rows
        ),
    )
    database.executemany("INSERT INTO defeat VALUES (?, ?, ?, ?, ?, ?, ?)", paper.defeats)
