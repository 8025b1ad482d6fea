"""What each version of propstore makes of exported files. None of argmine's code is used."""

import sqlite3
from contextlib import closing

import yaml

ATTACKS = {"rebuts", "undermines", "undercuts", "supersedes"}


def load(path):
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def query(store, sql):
    with closing(sqlite3.connect(store / "sidecar" / "propstore.sqlite")) as database:
        return database.execute(sql).fetchall()


def rows_in_sidecar(store):
    """The claims, and each row as (source, target, type, confidence, note)."""
    columns = "claim_id, target_claim_id, stance_type, confidence, note"
    claims = {id for (id,) in query(store, "SELECT id FROM claim")}
    return claims, query(store, f"SELECT {columns} FROM claim_stance")


def rows_in_yaml(store):
    claims = [c for path in sorted((store / "claims").iterdir()) for c in load(path)["claims"]]
    return {claim["id"] for claim in claims}, [
        (c["id"], s["target"], s["type"], s.get("resolution", {}).get("confidence"), s["note"])
        for c in claims
        for s in c.get("stances", ())
    ]


def rows_in_batch(folder):
    """Promotion keeps only a stance's two ends and its type."""
    claims = {claim["id"] for claim in load(folder / "claims.yaml")["claims"]}
    stances = load(folder / "stances.yaml")["stances"]
    return claims, [
        (s["source_claim"], s["target"], s["type"], None, s.get("note", "")) for s in stances
    ]


def classic(claims, rows):
    """Support is ignored, and every attack defeats unless its confidence is under 0.5."""
    defeats = {
        (source, target)
        for source, target, type, confidence, _ in rows
        if type in ATTACKS and (confidence is None or confidence >= 0.5)
    }
    return _grounded(claims, defeats)


def current(claims, rows, *, self_defeats=False):
    """Defeating a supporter defeats what it supports. A supporter inherits defeats of others.

    propstore derives no defeat of a claim by itself, though the theory that it follows does.
    """
    defeats = {(source, target) for source, target, type, *_ in rows if type in ATTACKS}
    supports = {(a, b) for a, b, type, *_ in rows if type in ("supports", "explains")}
    while further := {(a, d) for a, b in supports for c, d in supports if b == c} - supports:
        supports |= further
    while True:
        down = {(a, c) for a, b in defeats for supporter, c in supports if supporter == b}
        up = {(c, b) for a, b in defeats for c, supported in supports if supported == a}
        if not (new := {(a, b) for a, b in down | up if a != b or self_defeats} - defeats):
            return _grounded(claims, defeats)
        defeats |= new


def grounded(store):
    return classic(*rows_in_sidecar(store))


def _grounded(claims, defeats):
    accepted, before = set(), None
    while accepted != before:
        out = {target for source, target in defeats if source in accepted}
        before, accepted = accepted, claims - {b for a, b in defeats if a not in out}
    return accepted
