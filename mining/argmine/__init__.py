"""Annotate the arguments in a text, and compute what they establish.

What this module exports is the public API. Everything else may change between releases.

>>> import argmine
>>> argmine.extensions(argmine.example()).status["S1"]
'accepted'
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each public name is loaded on first use, because the command line imports this package just to
# print its help. The imports below repeat this table for editors and type checkers.
_EXPORTS = {
    "api.assigning": "Assigned assign",
    "api.conversions": "to_networkx to_records to_spacy",
    "api.examining": "Answer Debated Outline answer debate questions set_type show suggest_type",
    "api.exchange": "Imported export import_",
    "api.files": "Reanchored example for_each load printable_lines reading reanchor save validate",
    "api.learning": "Learned learn",
    "api.matching": "Match match match_texts",
    "api.mining": "mine mine_files mine_records",
    "api.publishing": "Released release",
    "api.solving": "Solution solve",
    "api.study": "Agreement Status adjudicate compare status",
    "api.text_jobs": "Drafted",
    "api.verdict_tables": "Table status_table weight_table",
    "api.verdicts": "Explanation Extensions IssueExplanation Replayed Weights explain extensions "
    "prove replay weigh",
    "debates.matcher": "ProposedPair",
    "document.findings": "Finding",
    "document.model": "Assessment Candidate Connector Dismissed Document DocumentReference "
    "Entries Evidence Graph Issue Judgement Line Pair Reading SetAside Stance Statement",
    "errors": "ArgmineError",
    "explaining.facts": "CriticalQuestion",
    "formats.exporter": "Exported",
    "reasoning.options": "Options",
    "suggest.engine": "Outcome",
}
_HOMES = {name: home for home, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted([*_HOMES, "edits"])

if TYPE_CHECKING:
    from argmine import edits as edits
    from argmine.api.assigning import Assigned as Assigned
    from argmine.api.assigning import assign as assign
    from argmine.api.conversions import to_networkx as to_networkx
    from argmine.api.conversions import to_records as to_records
    from argmine.api.conversions import to_spacy as to_spacy
    from argmine.api.examining import Answer as Answer
    from argmine.api.examining import Debated as Debated
    from argmine.api.examining import Outline as Outline
    from argmine.api.examining import answer as answer
    from argmine.api.examining import debate as debate
    from argmine.api.examining import questions as questions
    from argmine.api.examining import set_type as set_type
    from argmine.api.examining import show as show
    from argmine.api.examining import suggest_type as suggest_type
    from argmine.api.exchange import Imported as Imported
    from argmine.api.exchange import export as export
    from argmine.api.exchange import import_ as import_
    from argmine.api.files import Reanchored as Reanchored
    from argmine.api.files import example as example
    from argmine.api.files import for_each as for_each
    from argmine.api.files import load as load
    from argmine.api.files import printable_lines as printable_lines
    from argmine.api.files import reading as reading
    from argmine.api.files import reanchor as reanchor
    from argmine.api.files import save as save
    from argmine.api.files import validate as validate
    from argmine.api.learning import Learned as Learned
    from argmine.api.learning import learn as learn
    from argmine.api.matching import Match as Match
    from argmine.api.matching import match as match
    from argmine.api.matching import match_texts as match_texts
    from argmine.api.mining import mine as mine
    from argmine.api.mining import mine_files as mine_files
    from argmine.api.mining import mine_records as mine_records
    from argmine.api.publishing import Released as Released
    from argmine.api.publishing import release as release
    from argmine.api.solving import Solution as Solution
    from argmine.api.solving import solve as solve
    from argmine.api.study import Agreement as Agreement
    from argmine.api.study import Status as Status
    from argmine.api.study import adjudicate as adjudicate
    from argmine.api.study import compare as compare
    from argmine.api.study import status as status
    from argmine.api.text_jobs import Drafted as Drafted
    from argmine.api.verdict_tables import Table as Table
    from argmine.api.verdict_tables import status_table as status_table
    from argmine.api.verdict_tables import weight_table as weight_table
    from argmine.api.verdicts import Explanation as Explanation
    from argmine.api.verdicts import Extensions as Extensions
    from argmine.api.verdicts import IssueExplanation as IssueExplanation
    from argmine.api.verdicts import Replayed as Replayed
    from argmine.api.verdicts import Weights as Weights
    from argmine.api.verdicts import explain as explain
    from argmine.api.verdicts import extensions as extensions
    from argmine.api.verdicts import prove as prove
    from argmine.api.verdicts import replay as replay
    from argmine.api.verdicts import weigh as weigh
    from argmine.debates.matcher import ProposedPair as ProposedPair
    from argmine.document.findings import Finding as Finding
    from argmine.document.model import Assessment as Assessment
    from argmine.document.model import Candidate as Candidate
    from argmine.document.model import Connector as Connector
    from argmine.document.model import Dismissed as Dismissed
    from argmine.document.model import Document as Document
    from argmine.document.model import DocumentReference as DocumentReference
    from argmine.document.model import Entries as Entries
    from argmine.document.model import Evidence as Evidence
    from argmine.document.model import Graph as Graph
    from argmine.document.model import Issue as Issue
    from argmine.document.model import Judgement as Judgement
    from argmine.document.model import Line as Line
    from argmine.document.model import Pair as Pair
    from argmine.document.model import Reading as Reading
    from argmine.document.model import SetAside as SetAside
    from argmine.document.model import Stance as Stance
    from argmine.document.model import Statement as Statement
    from argmine.errors import ArgmineError as ArgmineError
    from argmine.explaining.facts import CriticalQuestion as CriticalQuestion
    from argmine.formats.exporter import Exported as Exported
    from argmine.reasoning.options import Options as Options
    from argmine.suggest.engine import Outcome as Outcome
else:

    def __getattr__(name):
        if name == "edits":
            return import_module("argmine.edits")
        if name not in _HOMES:
            raise AttributeError(f"module 'argmine' has no attribute '{name}'")
        return getattr(import_module(f"argmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
