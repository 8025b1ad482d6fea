source: ../dam.txt
finished: true
note: "Model-labelled."
main_claims: [S1]
statements:
  S1: {text: The dam is safe., span: The dam is safe, assessment: {status: supported, reasoning: "An expert vouches for it.", basis: "521ecfb846be"}}
  S2: {text: Dr Ames says that the dam is safe., span: Dr Ames says so}
  S3: {text: The lake is low., span: The lake is low}
connectors:
  T1: {conclusion: S1, premise: S2}
  T2: {conclusion: S1, premise: S3}
