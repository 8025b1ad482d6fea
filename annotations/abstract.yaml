# yaml-language-server: $schema=../schemas/annotation.schema.json
format: 1
source: ../corpora/abstract.txt
source_sha256: "8d39391453529d4666d5c89c1464e38897dd3e86cca71cc4f00da0ffa4b516b3"
language: en
annotator: "model"
finished: true
main_claims: [S1]
note: "An example. The text is fictional, and its annotation, types and critique are model-labelled."

statements:
  S1:
    text: "Growers should keep their hedgerows."
    span: "growers keep their hedgerows"
    at: [[822, 850]]
  S2:
    text: "Hedgerows raise fruit set."
    span: "hedgerows raise fruit set"
    at: [[349, 374]]
    strength: strong
    assessment: {status: supported, reasoning: "The count is large and the groups are matched, but the hedges were not assigned at random.", basis: "b1b708f7f580"}
  S3:
    text: "Orchards with hedgerows set 14 per cent more fruit than those without."
    span: "Orchards with hedgerows set 14 per cent more fruit than those without"
    at: [[183, 252]]
    origin: "Orchard count"
    evidence: {sample_size: 240, methodology: measured, review: peer_reviewed}
  S4:
    text: "The two groups of orchards were alike in soil, variety and spraying."
    span: "the two groups were alike in soil, variety and spraying"
    at: [[258, 313]]
  S5:
    text: "Wild bees nest in the hedge banks."
    span: "wild bees nest in the hedge banks"
    at: [[400, 433]]
  S6:
    text: "Orchards with hedgerows set 30 per cent more fruit than those without."
    span: "put the difference at 30 per cent"
    at: [[453, 486]]
    context: "An estimate in the authors' own pilot report, before the full count."
    assessment: {status: contradicted, reasoning: "The authors withdraw this figure themselves.", basis: "99f6c537e3d1"}
  S7:
    text: "Twelve growers recalled no loss of fruit after removing their hedges."
    span: "twelve growers … recalled no loss of fruit after removing their hedges"
    at: [[553, 567], [589, 642]]
    evidence: {sample_size: 12, methodology: estimated, review: informal}
  S8:
    text: "The hedged orchards could have had more beehives nearby."
    span: "the hedged orchards could have had more beehives nearby"
    at: [[671, 726]]
  S9:
    text: "Both groups of orchards had the same number of hives around them."
    span: "we counted the same number of hives around both groups"
    at: [[737, 791]]
  S10:
    text: "Hedges take up about 3 per cent of the land."
    span: "hedges take up about 3 per cent of the land"
    at: [[861, 904]]
  S11:
    text: "Growers should keep what raises fruit set."
    reconstructed: true
  S12:
    text: "The growers' bulletin reports more fruit in the hedged orchards of the same count."
    speaker: "analyst"
    origin: "Orchard count"
    evidence: {sample_size: 240, methodology: measured, review: informal}
    note: "A second report of the trial behind S3. With --aggregate independent, the two count once."
  S13:
    text: "The count may have measured the harvest, which is not the same as fruit set."
    speaker: "analyst"
  S14:
    text: "The count compared blossom with fruit, and that ratio is fruit set."
    speaker: "analyst"

candidates:
  - {cue: "since", at: [[80, 85]], disposition: content, note: "Of time, not of reason."}
  - {cue: "these results show that", at: [[325, 348]], disposition: connector, connector: T1}
  - {cue: "because", at: [[392, 399]], disposition: stance, stance: A1, note: "Says why the gain arises, not that it does."}
  - {cue: "replaces", at: [[503, 511]], disposition: stance, stance: A2}
  - {cue: "In contrast to", at: [[525, 539]], disposition: stance, stance: A3}
  - {cue: "One might also object that", at: [[644, 670]], disposition: stance, stance: A4}
  - {cue: "However", at: [[728, 735]], disposition: stance, stance: A5}
  - {cue: "therefore", at: [[797, 806]], disposition: connector, connector: T2}
  - {cue: "recommend that", at: [[807, 821]], disposition: rhetorical}
  - {cue: "although", at: [[852, 860]], disposition: stance, stance: A6}

connectors:
  T1: {conclusion: S2, premise: S3, joint_with: [S4], strength: strong, questions: {premise: settled, correlation-cases: settled, correlation-third-factor: settled, indirectness: settled, risk-of-bias: open}}
  T2: {conclusion: S1, premise: S11, lever_statement: S2, questions: {teleologic-serves: settled, teleologic-other-goals: open}}
  T3: {conclusion: S2, premise: S12}

stances:
  A1: {type: explains, source: S5, target: S2}
  A2: {type: supersedes, source: S3, target: S6}
  A3: {type: rebuts, source: S7, target: S2}
  A4: {type: undercuts, source: S8, target: T1, strength: weak}
  A5: {type: undermines, source: S9, target: S8}
  A6: {type: rebuts, source: S10, target: S1, outweighed: true, strength: weak}
  A7: {type: undercuts, source: S13, target: T1, question: indirectness}
  A8: {type: undercuts, source: S14, target: A7}

lines:
  L1: {name: "The orchard count", claim: S2, direction: for, members: [T1, A4, A5], description: "A comparison of like orchards, with the one rival cause ruled out."}
  L2: {name: "What growers remember", claim: S2, direction: against, members: [A3], description: "A small survey that rests on recall."}
