# yaml-language-server: $schema=../../../../schemas/annotation.schema.json
format: 1
source: ../letter.txt
source_sha256: "f5b0108f617636687ed953546ba66e07f762f64ac6a52d305047c8af9ae744af"
title: "The footbridge"
finished: true
main_claims: [S1]
note: "Adjudicated from the work of ann, bob, cy."

statements:
  S1:
    text: "The footbridge should stay open."
    span: "The footbridge should stay open"
    at: [[0, 31]]
  S2:
    text: "Children need the bridge to reach school."
    span: "children need it to reach school"
    at: [[41, 73]]
    speaker: "parents"
  S3:
    text: "The bridge is too dear to keep open."
    span: "Mending it would cost a great deal"
    at: [[75, 109]]

connectors:
  T1: {conclusion: S1, premise: S2}

issues:
  I1: {text: "Should the bridge stay open?", positions: [S1, S3]}
