# yaml-language-server: $schema=../../../../schemas/annotation.schema.json
format: 1
source: ../ferry.txt
source_sha256: "842fa6b37319591246c158f52c83fe601c9ec82e9a0a5883bbef21ca2a74da3b"
finished: true
note: "Adjudicated from the work of ann, bob, cy."

statements:
  S1:
    text: "Keep the ferry."
    span: "Keep the ferry"
    at: [[0, 14]]
    labels: {kind: policy}
  S2:
    text: "The bridge is far."
    span: "The bridge is far"
    at: [[16, 33]]

connectors:
  T1: {conclusion: S1, premise: S2}
