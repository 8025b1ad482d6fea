# The links between the two texts are model-labelled.
format: 1
documents:
  notice: {file: notice.yaml}
  letter: {file: letter.yaml, reading: main}

statements:
  C1:
    text: "Repairs would be costly."
    instances: ["notice:S8", "letter:S3"]

stances:
  A1: {type: undercuts, source: "letter:S4", target: "notice:A2"}

retired_issues: [I2]
issues:
  I1: {text: "Should the bridge be closed?", positions: ["notice:S1", "letter:S1"], note: "The only issue."}

questions:
  "letter:T1": {premise: settled}

readings:
  main: {}
  R-safe:
    note: "The road is no danger."
    drop: [A1]
  R-cost:
    use: {letter: R-cost}
    drop: [A1]

rejected:
  - {a: "notice:S7", b: "letter:S2"}

wordings:
  "notice:S8": e7337c477352
  "letter:S3": "750973f0e4b6"
  "letter:S4": "4e12a6a24bce"
