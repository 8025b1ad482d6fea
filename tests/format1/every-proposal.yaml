# Each kind of proposal, with every field that it can have. Model-labelled.
format: 1
source: draft/ford.txt
labels: {genre: letter}
drafted_by: [rules, "llm: some-model"]

statements:
  S1: {text: "We should close the ford.", span: "We should close the ford"}
  S2: {text: "The ford floods every winter.", span: "it floods every winter"}
  S3:
    text: "Farmers need the ford."
    span: "the farmers need it"
    labels: {kind: fact}
    proposed: true
    certainty: 0.6
    why: "It follows a but."
    revised: true

connectors:
  T1:
    conclusion: S1
    premise: S2
    labels: {scheme: consequences}
    inferred: [reverse]
    proposed: true
    certainty: 0.9
    why: "It says because."
    revised: true

stances:
  A1:
    type: rebuts
    source: S3
    target: S1
    labels: {scheme: example}
    inferred: [target]
    proposed: true
    certainty: 0.8
    why: "It says but."
    revised: true

issues:
  I1:
    text: "Which counts for more?"
    positions: [S2, S3]
    presumption: S3
    proposed: true
    certainty: 0.2
    why: "The author weighs them."
    revised: true

readings:
  main: {}
  R-aside: {drop: [A1], proposed: true, certainty: 0.3, why: "It may be an aside.", revised: true}

dismissed:
  - {span: "The weather was fine"}
  - {text: "What floods is unsafe."}
  - {reading: R-ironic}
