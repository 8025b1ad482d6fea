format: 1
source: ../ferry.txt
statements:
  S1: {text: "Keep the ferry.", span: "Keep the ferry", labels: {kind: value}}
  S2: {text: "The bridge is far.", span: "The bridge is far"}
connectors:
  T1: {conclusion: S1, premise: S2}
set_aside:
  - {span: "Photo by the harbour office."}
