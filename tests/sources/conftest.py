import pytest

from argmine.sources import prepare_source
from argmine.text.decoding import read_source


@pytest.fixture
def prepare(tmp_path):
    def call(name, data, encoding=None, **options):
        (tmp_path / name).write_bytes(data)
        source = prepare_source(tmp_path / name, encoding, **options)
        assert read_source(source.path, source.encoding or None).text == source.text
        return source

    return call
