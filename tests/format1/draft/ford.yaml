format: 1
source: ford.txt
drafted_by: ["llm: some-model"]
main_claims: [S1]

statements:
  S1: {text: "We should close the ford.", span: "We should close the ford", proposed: true}
  S2: {text: "The ford floods every winter.", span: "it floods every winter", proposed: true}
  S3: {text: "Farmers need the ford.", span: "the farmers need it", proposed: true, revised: true}
  S4: {text: "Nobody has counted the farmers.", span: "Nobody has counted them", proposed: true}
  S5: {text: "What floods is unsafe.", reconstructed: true, proposed: true, certainty: 0.4}

candidates:
  - {cue: "because", connector: T1, rule: because, likely: connector}
  - {cue: "But", stance: A1, rule: but, likely: stance}

connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S5, proposed: true, certainty: 0.9, why: "It says because."}

stances:
  A1: {type: rebuts, source: S3, target: S1, proposed: true, certainty: 0.8}
  A2: {type: undercuts, source: S4, target: A1, proposed: true, certainty: 0.5}

readings:
  main: {}
  R-aside: {drop: [A2], proposed: true, certainty: 0.3, why: "The count may be an aside."}

dismissed:
  - {span: "The weather was fine"}

rejected:
  - {a: S4, b: S2}
