"""One small argument, as each of several tools would save it."""

TEXT = "🚋 Build the tram.\nBuses are full."
CLAIM, REASON = "Build the tram", "Buses are full"

OVA2 = {
    "nodes": [
        {"id": 1, "type": "I", "text": CLAIM, "majorClaim": True, "comment": "Check"},
        {"id": 2, "type": "I", "text": REASON, "participantID": "1"},
        {"id": 3, "type": "RA", "text": "Sign", "descriptors": {"Finding": 2}},
    ],
    "edges": [{"from": {"id": 2}, "to": {"id": 3}}, {"from": {"id": 3}, "to": {"id": 1}}],
    "participants": [{"id": 1, "firstname": "Al", "surname": ""}],
    "analysis": {
        "txt": f'🚋 <span id="node1">{CLAIM}</span>.<br><span id="node2">{REASON}</span>.',
        "documentTitle": "Trams",
        "documentDate": "03/02/2021",
    },
}
ARGUEBUF = {
    "nodes": {
        "a": {"atom": {"text": CLAIM, "reference": {"resource": "r", "offset": 2, "text": CLAIM}}},
        "b": {"atom": {"text": REASON, "participant": "p"}, "userdata": {"votes": 3}},
        "s": {"scheme": {"support": "SUPPORT_SIGN"}},
    },
    "edges": {"1": {"source": "b", "target": "s"}, "2": {"source": "s", "target": "a"}},
    "resources": {"r": {"text": TEXT, "title": "Trams", "timestamp": "2021-02-03T00:00:00Z"}},
    "participants": {"p": {"name": "Al"}},
    "majorClaim": "a",
}
DOCCANO = {
    "id": 7,
    "text": TEXT,
    "title": "Trams",
    "entities": [
        {"id": 1, "label": "Claim", "start_offset": 3, "end_offset": 17},
        {"id": 2, "label": "Premise", "start_offset": 19, "end_offset": 33},
    ],
    "relations": [{"id": 1, "from_id": 2, "to_id": 1, "type": "Support"}],
    "Comments": [],
}
_CLAIM = {"start": 2, "end": 16, "token_start": 1, "token_end": 3, "label": "CLAIM"}
_REASON = {"start": 18, "end": 32, "token_start": 6, "token_end": 8, "label": "PREMISE"}
PRODIGY = {
    "text": TEXT,
    "meta": {"title": "Trams"},
    "spans": [_CLAIM, _REASON],
    "relations": [
        {"head": 8, "child": 3, "head_span": _REASON, "child_span": _CLAIM, "label": "SUPPORT"}
    ],
    "_input_hash": 1,
    "answer": "accept",
}


def region(id, start, end, quote, *labels):
    value = {"start": start, "end": end, "text": quote, "labels": labels}
    return {"id": id, "type": "labels", "from_name": "label", "to_name": "txt", "value": value}


def arrow(direction="right", **rest):
    return {"type": "relation", "from_id": "b", "to_id": "a", "direction": direction, **rest}


def label_studio(*results, **work):
    regions = [region("a", 2, 16, CLAIM, "Claim"), region("b", 18, 32, REASON, "Premise")]
    annotation = {"completed_by": 1, "result": [*regions, *results], **work}
    return {"id": 7, "data": {"title": "Trams", "body": TEXT}, "annotations": [annotation]}


CDCP = {
    "prop_offsets": [[2, 16], [17, 32]],
    "prop_labels": ["policy", "fact"],
    "reasons": [[[1, 1], 0]],
    "evidences": None,
    "url": {"1": "http://example.org/buses"},
}
WITH_OWN_TEXT = {
    "ova2": OVA2,
    "arguebuf": ARGUEBUF,
    "doccano": DOCCANO,
    "prodigy": PRODIGY,
    "labelstudio": [label_studio(arrow(labels=["Support"]))],
}
