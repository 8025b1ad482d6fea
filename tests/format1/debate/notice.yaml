# The text is fictional, and this analysis is model-labelled.
format: 1
source: notice.txt
source_sha256: "8f0aa2efeeb05cfa54b352d7c147fe4aa7de6e1648f8bf3a19f7d20243100f20"
title: "The footbridge"
author: "The parish council"
date: "2024-03-01"
main_claims: [S1]

set_aside:
  - {span: "Posted at … to read", at: [[0, 9], [45, 52]], note: "Only says where it hangs."}

retired_statements: [S12]
statements:
  S1: {text: "The footbridge should be closed.", span: "The old footbridge should be closed", at: [[55, 90]]}
  S2: {text: "The bridge's beams are rotten.", span: "Its beams are rotten", at: [[92, 112]]}
  S3: {text: "Dr Vale says that the beams are rotten.", span: "Dr Vale … says so", at: [[114, 121], [146, 153]]}
  S4: {text: "A core test found decay.", span: "A core test found decay", at: [[155, 178]], origin: "core test", strength: strong}
  S5: {text: "The county paper reported decay.", span: "The county paper also reported decay", at: [[194, 230]], origin: "Core test", strength: moderate}
  S6: {text: "Closing the bridge will cost traders custom.", span: "closing it will cost them custom", at: [[250, 282]], speaker: traders}
  S7: {text: "The detour adds only five minutes.", span: "the detour adds only five minutes", at: [[288, 321]]}
  S8: {text: "Repairs would be costly.", span: "Repairs would be costly", at: [[323, 346]]}
  S9: {text: "Dr Vale's firm would pull the bridge down.", speaker: analyst}

retired_connectors: [T6]
connectors:
  T1: {conclusion: S1, premise: S2}
  T2: {conclusion: S2, premise: S3, questions: {expert-field: settled, paid: open}}
  T3: {conclusion: S2, premise: S4}
  T4: {conclusion: S2, premise: S5}
  T5: {conclusion: S1, premise: S8}

retired_stances: [A4]
stances:
  A1: {type: rebuts, source: S6, target: S1}
  A2: {type: undercuts, source: S7, target: A1}
  A3: {type: undercuts, source: S9, target: T2, question: paid}

retired_lines: [L1]
