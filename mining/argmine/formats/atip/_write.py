"""What a classifier is given."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from argmine.document.handoff import handoff
from argmine.exporting.losses import CORE_FIELDS
from argmine.exporting.output import Output, Subject


def write(subjects: Sequence[Subject]) -> Output:
    """One record for each reading and connector."""
    records = [
        {"document": subject.name, "reading": subject.reading, "connector": id}
        | asdict(given)
        | {"input_hash": given.input_hash}
        for subject in subjects
        for id in subject.graph.connectors
        for given in [handoff(subject.document.text, subject.graph.unmerged, id)]
    ]
    return Output({".jsonl": "".join(f"{json.dumps(record)}\n" for record in records)}, CORE_FIELDS)
