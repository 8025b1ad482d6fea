# yaml-language-server: $schema=../../../../schemas/annotation.schema.json
format: 1
source: ../dam.txt
source_sha256: "8b1454bd04085abb942f551f8144953b17aadfaccd184c9c76bae75d022e6ac5"
finished: true
main_claims: [S1]
note: "Adjudicated from the work of ann, bob, cy."

statements:
  S1:
    text: "The dam is safe."
    span: "The dam is safe"
    at: [[0, 15]]
    assessment: {status: supported, reasoning: "An expert vouches for it.", basis: "521ecfb846be"}
  S2:
    text: "Dr Ames says that the dam is safe."
    span: "Dr Ames says so"
    at: [[17, 32]]
  S3:
    text: "The lake is low."
    span: "The lake is low"
    at: [[34, 49]]

connectors:
  T1: {conclusion: S1, premise: S2}
  T2: {conclusion: S1, premise: S3}
