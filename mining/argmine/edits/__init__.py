"""The edits of the app and of scripts. Each takes a document and gives a new one; nothing is saved.

An edit that is given a `reading` changes only that reading. Without one it changes the main graph.
`words` are a quote from the text, as in an annotation file, or a start and an end offset.

>>> from argmine import Connector, edits, example
>>> document = edits.add_statement(example(), "the choice is plain")
>>> edits.add_link(document, Connector("S10", premise="S9")).connectors["T6"].conclusion
'S10'
"""

from argmine.edits.cues import (
    accept_cues,
    accept_proposals,
    add_candidate,
    dismiss_cues,
    dismiss_proposals,
    dispose,
    set_aside,
    set_candidate,
    set_cue,
    take_back,
)
from argmine.edits.debates import (
    add_document,
    confirm,
    make_mutual,
    object_to,
    reject,
    remove_document,
    same,
    separate,
    support,
    unreject,
    use,
)
from argmine.edits.deciding import accept, accept_all, accept_reading, dismiss, retarget, turn
from argmine.edits.entries import delete, new_id, put, set_label
from argmine.edits.links import (
    add_issue,
    add_joint,
    add_link,
    contradict,
    prefer,
    presume,
    remove_input,
    set_issue,
    set_lever,
    set_line,
    swap,
    toggle_outweighed,
    toggle_position,
)
from argmine.edits.questions import answer_question, raise_question, settle_question, write_lever
from argmine.edits.readings import add_reading, delete_reading, rename_reading, revert
from argmine.edits.statements import (
    add_own_statement,
    add_reconstructed,
    add_statement,
    assess,
    join,
    merge,
    reword,
    set_span,
    split,
    toggle_main_claim,
)

__all__ = [
    "accept",
    "accept_all",
    "accept_cues",
    "accept_proposals",
    "accept_reading",
    "add_candidate",
    "add_document",
    "add_issue",
    "add_joint",
    "add_link",
    "add_own_statement",
    "add_reading",
    "add_reconstructed",
    "add_statement",
    "answer_question",
    "assess",
    "confirm",
    "contradict",
    "delete",
    "delete_reading",
    "dismiss",
    "dismiss_cues",
    "dismiss_proposals",
    "dispose",
    "join",
    "make_mutual",
    "merge",
    "new_id",
    "object_to",
    "prefer",
    "presume",
    "put",
    "raise_question",
    "reject",
    "remove_document",
    "remove_input",
    "rename_reading",
    "retarget",
    "revert",
    "reword",
    "same",
    "separate",
    "set_aside",
    "set_candidate",
    "set_cue",
    "set_issue",
    "set_label",
    "set_lever",
    "set_line",
    "set_span",
    "settle_question",
    "split",
    "support",
    "swap",
    "take_back",
    "toggle_main_claim",
    "toggle_outweighed",
    "toggle_position",
    "turn",
    "unreject",
    "use",
    "write_lever",
]
