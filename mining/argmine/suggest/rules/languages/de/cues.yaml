# German cue patterns, in the form of a team's own file (schemas/patterns.schema.json).
# Where matches overlap, the longest wins, and then the rule that stands first.
rules:
  weil:
    kind: reason
    premise_side: after
    phrases: [weil, zumal]
  da-clause:
    kind: reason
    premise_side: after
    phrases: [da]
    preceded_by: [<pause>, und, aber, doch, allem, besonders, insbesondere]
    followed_by: [<subordinate>]
  denn:
    kind: reason
    premise_side: after
    phrases: [denn]
    preceded_by: [<pause>]
    not_preceded_by: [sei]
  naemlich-reason:
    kind: reason
    premise_side: after
    phrases: [nämlich]
    not_preceded_by: [<pause>]
  schliesslich:
    kind: reason
    premise_side: after
    phrases: [schließlich, immerhin]
    preceded_by: [<pause>]
  deshalb:
    kind: reason
    premise_side: before
    phrases: [deshalb, daher, deswegen, folglich, somit, demnach, mithin, infolgedessen, demzufolge,
              aus diesem (grund|grunde), aus diesen gründen, daraus folgt]
  darum-also:
    kind: reason
    premise_side: before
    phrases: [darum, also]
    not_followed_by: [",", geht, ging]
    not_preceded_by: [","]
  also-verb:
    kind: reason
    premise_side: before
    phrases: [darum, also]
    preceded_by: [","]
    followed_by: [<main>]
  sodass:
    kind: reason
    premise_side: before
    phrases: [sodass, so (dass|daß), weshalb, weswegen]
    preceded_by: [","]

  aber:
    kind: contrast
    phrases: [aber, jedoch, allerdings, dennoch, trotzdem, hingegen, gleichwohl, andererseits, zwar,
              nichtsdestotrotz, im gegenteil, im gegensatz dazu]
    not_preceded_by: [und]
  doch-dagegen:
    kind: contrast
    phrases: [doch, dagegen, und (doch|dennoch|trotzdem)]
    preceded_by: [<pause>]
  obwohl:
    kind: contrast
    phrases: [obwohl, obgleich, obschon, wenngleich, auch wenn, wohingegen]
  obwohl/supposing:
    kind: contrast
    keep: true
    phrases: [selbst wenn]
  trotz:
    kind: contrast
    keep: true
    phrases: [trotz, ungeachtet]
  waehrend-clause:
    kind: contrast
    phrases: [während]
    preceded_by: [<pause>]
    followed_by: [<subordinate>]
    not_followed_by: [des, eines, dieser, dieses]

  wenn:
    kind: condition
    phrases: [wenn, falls, sofern, solange, vorausgesetzt, "es sei denn"]
  sonst:
    kind: condition
    premise_side: after
    likely: connector
    phrases: [sonst, andernfalls, ansonsten]
    preceded_by: [<pause>]

  wegen:
    kind: cause
    phrases: [wegen, aufgrund, auf grund, infolge, angesichts]
  participle-durch:
    kind: participle
    premise_side: after
    phrases: [(bedingt|verursacht|ausgelöst) durch, gestützt auf, ausgehend von]
    preceded_by: [<pause>]
  das-heisst:
    kind: rephrasing
    phrases: [nämlich, das heißt, d.h., d. h., mit anderen worten, anders gesagt, und zwar]
  zum-beispiel:
    kind: example
    premise_side: after
    phrases: [zum beispiel, beispielsweise, z.B., z. B.]
  wer-wollte:
    keep: true
    kind: question
    phrases:
      - wer (wollte|will|könnte|kann|würde) (|das) (bestreiten|leugnen|bezweifeln)
      - (ist es|sollten wir|müssen wir|sollte man|muss man|wäre es) nicht
    preceded_by: [<start>]
    followed_by: [<question>]
  own-attitude:
    kind: attitude
    phrases: [meiner (meinung|ansicht) nach, meines erachtens, zweifellos, ohne zweifel, zugegeben,
              ich bin (überzeugt|sicher), ich (glaube|denke|finde|meine), offensichtlich]
  attitude-opener:
    kind: attitude
    phrases: [natürlich, sicherlich, selbstverständlich, gewiss]
    preceded_by: [<start>]
  attribution:
    kind: attribution
    phrases: [zufolge, nach (ansicht|angaben|meinung), studien (zeigen|belegen),
              (kritiker|gegner|befürworter|experten|manche|viele) (sagen|meinen|behaupten)]
  laut:
    kind: attribution
    phrases: [laut]
    preceded_by: [<start>, <auxiliary>]
    not_followed_by: [<pause>, und]
  ordering:
    kind: structure
    phrases: [erstens, zweitens, drittens, zum (einen|anderen), einerseits, außerdem, zudem,
              darüber hinaus, des weiteren, zusammenfassend]
