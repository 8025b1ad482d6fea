# By language, the words by which the form and the substance of an argument are guessed.
# Each list is a regular expression that has to match whole words, in lower case.
en:
  # The subject of a statement ends at the first of these.
  verb: >-
    is|are|was|were|has|have|had|does|do|did|can|cannot|could|may|might|will|would|shall|should|
    must|ought|needs?|seems?|remains?|becomes?|\w+n['’]t
  filler: >-
    the|an?|this|that|these|those|of|in|on|at|to|for|from|by|with|as|and|or|but|not|no|be|been|
    its?|their|his|her|our|all|any|every|each|some|many|most|more|very|so|too|also|than|there|which|who
  pronoun: it|they|he|she
  endings: ing|ed|es|s|e
  policy: should|shouldn['’]t|ought|must(?! have| be (?:true|false|the|an?)\b)|ha(?:s|ve) to|needs? to|let us|let['’]s
  value: >-
    good|bad|better|worse|best|worst|right|wrong|(?:un)?just(?:ified)?|(?:un)?fair(?:ly)?|(?:im)?moral|
    (?:il)?legal|(?:un)?lawful|(?:in)?valid|void|guilty|innocent|liable|negligent|(?:un)?wise(?:ly)?|
    foolish|(?:un)?reasonable|(?:un)?acceptable|(?:un)?desirable|(?:ir)?responsible|(?:dis)?honest|
    excellent|admirable|valuable|worthless|worthwhile|important|essential|indispensable|beautiful|
    ugly|cruel|harmful|dangerous|(?:un)?safe|useful|useless|terrible|awful|great|masterpiece|mistake|
    disgrace|(?:un)?ethical|evil|(?:im)?proper|(?:un)?reliable|brilliant|poor|boring|(?:un)?healthy
  report: >-
    says?|said|according to|testif(?:y|ies|ied)|sw(?:ears?|ore)|told|writes|wrote|promised?|
    (?:claim|report|state|argue|believe|agree|confirm|conclude|insist|warn|admit|concede|assure)(?:s|d|ed|ted)? (?:\w+ )?that|
    (?:thinks?|thought|holds?|held) that|(?:recommend|advise|believe|agree|admit|concede|confirm)(?:s|d|ed|ted)?|
    (?:nobody|no one) has (?:ever )?(?:shown|proved|proven)|no evidence
  speaker: i|we
  addressee: you
  universal: all|every|each|no|any|whoever|whatever|everyone|everybody|nobody|nothing
  particular: some|many|most|several|few|these|those
  # A subject that is a bare plural speaks of a whole kind.
  plural: (?!the\b|this\b|an?\b|his\b|her\b|our\b|my\b)(?:\w+ )*(?:\w+[^\Wsui]s|people)
de:
  verb: >-
    ist|sind|war|waren|hat|haben|hatte|hatten|wird|werden|wurde|wurden|kann|können|könnte|darf|
    dürfen|soll|sollen|sollte|sollten|muss|müssen|müsste|bleibt|bleiben|scheint
  filler: >-
    de[rnms]|die|das|eine?[rnms]?|diese[rnms]?|von|in|im|an|am|auf|zu[rm]?|für|mit|als|und|oder|aber|
    nicht|keine?[rnms]?|sein|es|er|sie|sich|alle|jede[rnms]?|einige|viele|sehr|auch|so|dass|man
  pronoun: er|sie|es
  endings: en|er|es|e|n|s|t
  policy: soll(?:en|te|ten)?|muss|müssen|müsste|müssten
  value: >-
    (?:gut|schlecht|besser|best|richtig|falsch|(?:un)?gerecht|(?:un)?fair|(?:un)?moralisch|rechtswidrig|
    (?:un)?gültig|(?:un)?schuldig|(?:un)?vernünftig|(?:un)?zumutbar|sinnvoll|sinnlos|wertvoll|wichtig|
    schön|grausam|schädlich|gefährlich|nützlich|(?:un)?gesund)(?:e[rnms]?)?
  report: >-
    sag(?:t|en|te|ten)|gesagt|laut|zufolge|behaupte(?:t|n|te)|berichte(?:t|n|te)|bezeug(?:t|en|te)|
    glaub(?:t|en)|mein(?:t|te)|empfiehlt|empfehlen|bestätig(?:t|en|te)|zugegeben
  speaker: ich|wir
  addressee: du
  universal: alle|jede[rs]?|keine?|niemand
  particular: einige|viele|manche|die meisten|mehrere
  plural: (?!der\b|die\b|das\b|ein)\w+(?:en|e|er)
