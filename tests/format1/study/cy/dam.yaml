source: ../dam.txt
finished: true
note: "Model-labelled."
main_claims: [S1]
statements:
  S1: {text: The dam is safe., span: The dam is safe}
  S2: {text: Dr Ames says so., span: Dr Ames says so}
  S3: {text: The lake is low., span: The lake is low}
connectors:
  T1: {conclusion: S1, premise: S2}
