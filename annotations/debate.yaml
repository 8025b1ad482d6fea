# yaml-language-server: $schema=../schemas/annotation.schema.json
format: 1
documents:
  editorial: {file: editorial.yaml}
  reply: {file: reply.yaml}
annotator: "model"
finished: true
note: "An example. The texts are fictional, and the links between them are model-labelled."

statements:
  C1:
    text: "An extra day would add to the wage bill."
    instances: ["editorial:S8", "reply:S11"]
  C2:
    text: "The town wants to see its building used."
    instances: ["editorial:S9", "reply:S12"]

stances:
  A1: {type: rebuts, source: "reply:S5", target: "editorial:S2"}
  A2: {type: undercuts, source: "reply:S4", target: "editorial:A2"}
  A3: {type: undercuts, source: "reply:S14", target: "editorial:T5"}

issues:
  I1: {text: "When should the library open for longer?", positions: ["editorial:S1", "reply:S1"]}

readings:
  main: {}
  R-quibble:
    note: "The reply's last paragraph is a quibble: a day brings more use than some evening hours do."
    drop: [A3]

wordings:
  "editorial:S8": d3adcdb2e7ff
  "reply:S11": d3adcdb2e7ff
  "editorial:S9": a58d69e5707a
  "reply:S12": d813e26a0449
  "reply:S5": "16b3ef7312d5"
  "editorial:S2": "556fdeffa54e"
  "reply:S4": "3be3ac991eef"
  "reply:S14": "58eceda786a3"
  "editorial:S1": "3661e3a3b2f3"
  "reply:S1": "5e0c3b58c91e"
