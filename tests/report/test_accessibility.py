"""The report as axe-core finds it."""

import pytest

from argmine import export
from tests.report.cases import RULING, review

CHECK = """async () => {
    const options = {preload: false, resultTypes: ["violations"]};
    const {violations} = await axe.run(options);
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""


def violations(reader, axe):
    reader.page.evaluate(axe)
    return reader.page.evaluate(CHECK)


@pytest.mark.parametrize(
    ("case", "address", "width"), [("review", "#main/T1", 1400), ("debate", "#main/C1", 390)]
)
def test_a_page(report, axe, case, address, width):
    assert violations(report(case, address, width), axe) == []


def test_the_index(report, axe, tmp_path):
    export([review(tmp_path), RULING], "html", tmp_path / "out", workers=1)
    assert violations(report(tmp_path / "out/index.html"), axe) == []
