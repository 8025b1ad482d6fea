format: 1
source: ../ferry.txt
source_sha256: "d794113c9f16403ad2e3eebe1228483bc6fc65f2472a88464986b23228551095"
note: "Adjudicated from the work of ann, bob."

statements:
  S1:
    text: "Keep the ferry."
    span: "Keep the ferry"
    at: [[0, 14]]
  S2:
    text: "The bridge is far."
    span: "The bridge is far"
    at: [[16, 33]]

retired_connectors: [T1]
