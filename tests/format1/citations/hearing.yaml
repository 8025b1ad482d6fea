# yaml-language-server: $schema=../../../schemas/annotation.schema.json
format: 1
source: hearing.txt
source_sha256: "a12056a5f21e8bcbe752d08d09d4933b251bf0a8ecc298e1b7f76931f424ccc5"
language: en
drafted_by: [rules]

statements:
  S1:
    text: "The permit is void."
    span: "The permit is void"
    at: [[9, 27]]
    speaker: "MR. OAK"
    cites: ["See Oak v. Ash, 9 Pet. 69 (1835)", "3 Stat. 19"]
  S2:
    text: "It was renewed."
    span: "It was renewed"
    at: [[85, 99]]
    speaker: "MS. ASH"
    cites: ["[4]"]
