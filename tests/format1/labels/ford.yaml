format: 1
source: ford.txt
labels: {genre: letter}
finished: true
main_claims: [S1]
statements:
  S1: {text: "Close the ford.", span: "Close the ford", labels: {kind: policy}}
  S2: {text: "Two cars were swept away.", span: "two cars were swept away", labels: {kind: fact}}
  S3: {text: "The detour is long.", span: "The detour is long", inferred: [merged]}
connectors:
  T1: {conclusion: S1, premise: S2, labels: {scheme: example}}
stances:
  A1: {type: rebuts, source: S3, target: S1, outweighed: true, inferred: [target, outweighed]}
