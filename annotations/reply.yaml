# yaml-language-server: $schema=../schemas/annotation.schema.json
format: 1
source: ../corpora/reply.txt
source_sha256: "948c3c3b2c351e5b4ad1adb2f66669949ff3bdfa8d80e3173f97508eb2d43a3d"
language: en
annotator: "model"
finished: true
main_claims: [S1]
note: "An example: a reply to the editorial. The text is fictional, and its annotation is model-labelled."

statements:
  S1:
    text: "The library should open later on weekdays, and stay shut on Sundays."
    span: "the council should keep the library shut on Sundays, and open it later on weekday evenings instead"
    at: [[100, 198]]
  S2:
    text: "Many pupils need the reading room."
    span: "many pupils need the reading room"
    at: [[61, 94]]
  S3:
    text: "The last two trial Sundays were busy only because of the book fair."
    span: "The last two Sundays were busy only because the book fair was held in the building"
    at: [[237, 319]]
  S4:
    text: "The figures of the last two Sundays say nothing about an ordinary week."
    span: "their figures tell us nothing about an ordinary week"
    at: [[324, 376]]
  S5:
    text: "Pupils do not need the room at the weekend in particular."
    span: "Nor do pupils need the room at the weekend in particular"
    at: [[378, 434]]
  S6:
    text: "The school's survey found that most homework is done on weekday evenings."
    span: "the school's own survey found that most homework is done on weekday evenings"
    at: [[440, 516]]
  S7:
    text: "Evening hours would serve the pupils."
    span: "Evening hours would serve them"
    at: [[519, 549]]
  S8:
    text: "The reading room now closes at five."
    span: "the room now closes at five"
    at: [[557, 584]]
  S9:
    text: "Evening hours would cost little."
    span: "They would also cost little"
    at: [[586, 613]]
  S10:
    text: "The caretaker is there until nine in any case."
    span: "the caretaker is there until nine in any case"
    at: [[623, 668]]
  S11:
    text: "An extra day would add to the wage bill."
    span: "An extra day, as you admit, would add to the wage bill"
    at: [[670, 724]]
  S12:
    text: "The town wants to see its building used."
    span: "the town wants to see its fine building used"
    at: [[737, 781]]
  S13:
    text: "The building would be used just as much in the evening."
    span: "it would be used just as much in the evening"
    at: [[787, 831]]
  S14:
    text: "The wish to see the building used does not say which hours to choose."
    span: "that wish does not tell us which hours to choose"
    at: [[836, 884]]

candidates:
  - {cue: "But", at: [[96, 99]], disposition: structure}
  - {cue: "because", at: [[273, 280]], disposition: content}
  - {cue: "so", at: [[321, 323]], disposition: connector, connector: T1}
  - {cue: "for", at: [[436, 439]], disposition: connector, connector: T2}
  - {cue: "since", at: [[551, 556]], disposition: connector, connector: T4}
  - {cue: "because", at: [[615, 622]], disposition: connector, connector: T6}
  - {cue: "Of course", at: [[727, 736]], disposition: rhetorical}
  - {cue: "so", at: [[833, 835]], disposition: connector, connector: T7}

connectors:
  T1: {conclusion: S4, premise: S3}
  T2: {conclusion: S5, premise: S6}
  T3: {conclusion: S1, premise: S7, lever_statement: S2}
  T4: {conclusion: S7, premise: S8, joint_with: [S6]}
  T5: {conclusion: S1, premise: S9, joint_with: [S11]}
  T6: {conclusion: S9, premise: S10}
  T7: {conclusion: S14, premise: S13, lever_statement: S12}
