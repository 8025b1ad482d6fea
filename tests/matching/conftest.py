import pytest

import argmine

DOCUMENTS = {
    "mayor": [
        "The city should build the tram.",
        "The buses are full in the morning.",
        "A tram line would raise the rents along its route.",
        "Parks need water.",
    ],
    "critic": [
        "The city should not build the tram.",
        "In the morning, the buses are very full.",
        "Rents along the route of a tram line would rise.",
    ],
}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("argmine.debates.sentence_models.user_cache_path", tmp_path.joinpath)


@pytest.fixture
def debate(tmp_path):
    for name, texts in DOCUMENTS.items():
        statements = {f"S{n}": argmine.Statement(text) for n, text in enumerate(texts, 1)}
        argmine.save(
            argmine.Document(statements=statements, main_claims=["S1"]), tmp_path / f"{name}.yaml"
        )
    argmine.debate([tmp_path / f"{name}.yaml" for name in DOCUMENTS], tmp_path / "debate.yaml")
    return tmp_path / "debate.yaml"
