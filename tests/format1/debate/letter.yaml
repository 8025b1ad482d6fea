# The text is fictional, and this analysis is model-labelled.
format: 1
source: letter.txt
source_sha256: "f5b0108f617636687ed953546ba66e07f762f64ac6a52d305047c8af9ae744af"
main_claims: [S1]

statements:
  S1: {text: "The footbridge should stay open.", span: "The footbridge should stay open", at: [[0, 31]]}
  S2: {text: "Children need the bridge to reach school.", span: "children need it to reach school", at: [[41, 73]]}
  S3: {text: "Mending the bridge would cost a great deal.", span: "Mending it would cost a great deal", at: [[75, 109]]}
  S4: {text: "The detour follows a road with no pavement.", span: "the detour follows a road with no pavement", at: [[124, 166]]}

connectors:
  T1: {conclusion: S1, premise: S2}

stances:
  A1: {type: rebuts, source: S3, target: S1, outweighed: true}

readings:
  main: {}
  R-cost:
    note: "The letter never answers the cost."
    replace: {A1: {type: rebuts, source: S3, target: S1}}
