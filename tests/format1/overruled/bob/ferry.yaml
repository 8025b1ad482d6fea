format: 1
source: ../ferry.txt
finished: true
statements:
  S1: {text: "Keep the ferry.", span: "Keep the ferry", labels: {kind: policy}}
  S2: {text: "The bridge is far.", span: "The bridge is far"}
connectors:
  T1: {conclusion: S1, premise: S2}
