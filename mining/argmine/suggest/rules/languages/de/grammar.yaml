# What the rules know of German grammar. The parts are explained in ../en/grammar.yaml.

abbreviations: >-
  dr prof hr fr st bzw ca vgl ggf evtl inkl exkl sog bspw insb bzgl gem lt z.b d.h u.a z.t i.d.r
  u.u v.a s.o s.u dipl ing geb zzgl
closing_abbreviations: >-
  usw etc al nr abs art abb tab kap bd aufl hrsg mio mrd tsd jh jhd ff rn ziff str az anm co jan feb
  apr aug sept okt nov dez
surnames: will
# "am 3. Oktober": a short number before a full stop is an ordinal.
ordinals: true
# A word with a capital inside a sentence is a noun.
capital_nouns: true
greetings: [sehr (geehrte|geehrter|geehrtes), (liebe|lieber|liebes), hallo, guten (morgen|tag|abend)]

classes:
  subject_pronoun: ich du er wir man
  pronoun: es sie ihr dies niemand jemand nichts alles etwas
  object_pronoun: sich mich dich uns euch mir dir ihm ihn ihnen
  determiner: >-
    der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner mein
    meine meinen meinem meiner seine seinen seinem seiner ihre ihren ihrem ihrer unser unsere
    unseren unserem unserer diese dieser dieses diesen diesem jede jeder jedes jeden jedem alle
    allen viele vielen einige einigen manche manchen solche solchen beide beiden andere anderen
  auxiliary: >-
    ist sind bin bist seid war waren wäre wären sei seien hat haben habe hast hatte hatten hätte
    hätten wird werden werde wurde wurden würde würden kann können konnte konnten könnte könnten
    muss muß müssen musste mussten müsste müssten soll sollen sollte sollten darf dürfen durfte
    dürfte dürften will wollen wollte wollten mag möchte möchten gibt gab gäbe weiß ging kam ließ
    blieb stand fand lag hielt sah nahm käme ginge bliebe
  to: zu
  preposition: >-
    in im an am auf aus bei beim mit nach von vom vor zum zur für gegen ohne um durch über unter
    zwischen neben hinter seit trotz wegen statt laut bis als wie ins
  conjunction: und oder aber sondern denn doch
  subordinator: >-
    weil da obwohl obgleich obschon wenngleich während wohingegen wenn falls sofern solange sobald
    dass daß ob sodass zumal indem nachdem bevor weshalb weswegen
  wh_word: wer was wo warum welche welcher welches welchen deren dessen denen
  adverb: >-
    nicht nie auch noch schon nur oft immer jetzt dann sehr so erst selbst sonst fast meist
    vielleicht zumindest längst zunächst zuletzt insgesamt überhaupt damit somit dort gut leicht
    recht schlecht weit bereits eben gerade heute gerne dagegen hingegen deswegen deshalb daher also
    jedoch allerdings trotzdem dennoch außerdem zudem zwar selten zusammen oben unten morgen

verbs: ""

# A verb is any word that may be a verb with a tense.
guesses:
  adverb: .{3,}(erweise|erseits)
  adjective: .{2,}(ig|lich|isch|bar|sam|haft|los|end|ell|iv)(e|en|er|es|em)?
  participle: ge.{3,}t
  verb: .{2,}(t|en|ern|eln|e)

merged_classes: {plural: noun, verb_s: verb, past: verb, gerund: adjective}

groups:
  any_pronoun: subject_pronoun pronoun
  any_verb: auxiliary verb
  attribute: adjective verb  # an inflected adjective often ends as a verb does
  clause_end: comma semicolon colon stop

shapes:
  start: ^ [quote opening_bracket dash]*
  pause: ^ | [clause_end question_mark opening_bracket quote dash]
  end: '[quote closing_bracket]* ([stop question_mark semicolon colon] | $)'
  number: number
  pronoun: any_pronoun
  determiner: determiner
  auxiliary: auxiliary
  preposition: '[preposition to]'
  participle: participle
  finite: |
    (?<!to) auxiliary
    | (?<![determiner to preposition]) verb (?!noun)
    | (?<=[noun any_pronoun]) verb
    | participle (?=[comma conjunction])
  clause: |
    any_verb
    | [^clause_end]{0,30}? <finite>
    | [^clause_end]{1,9} comma [^semicolon colon stop]+? <finite>
  plain_clause: determiner? adjective? noun [^comma]* verb [^comma]* comma?
  # A clause whose verb comes last, as after "weil".
  subordinate: |
    (?!any_verb) [^clause_end]+ any_verb
    ([clause_end question_mark closing_bracket quote conjunction dash] | $)
    | [any_pronoun determiner] [^clause_end]* comma
  # A main clause with a subject of its own before the verb.
  independent: |
    ( any_pronoun
    | determiner attribute? noun ([determiner preposition]{1,2} attribute{0,2} noun){0,2} )
    any_verb (?![stop comma conjunction])
    | attribute? noun auxiliary (?![stop comma conjunction])
    | (adverb{1,2} | adjective | preposition [^comma semicolon stop any_verb]{1,4})
      any_verb [object_pronoun any_pronoun determiner preposition]
  pronoun_first: any_pronoun any_verb [^stop comma]
  # Two verb-final clauses side by side, the second with a subject of its own.
  verb_last: '[^to] any_verb'
  second_clause: |
    [any_pronoun determiner object_pronoun] [^clause_end]+ [^to] any_verb [comma stop]
  main: adverb? any_verb
  interruption: comma [^comma semicolon colon]{2,12} comma any_verb
  question: '[^stop]* question_mark'
  may_assert: '[^punctuation number] .* [^punctuation number]'
  heading: wh_word | preposition determiner comma determiner [^comma]* [comma colon] $
  appeal: noun [any_pronoun determiner]
  unfinished: '[conjunction subordinator] comma? $'
  whole: .*? [any_verb participle]
  continuation: (?!)
  reason_alone: (?!)
  remnant: '[^punctuation]? punctuation* $'
  that_frame: (?!)
  lone_subject: (?!)
  noun_phrase: determiner attribute{0,2} noun | (?<![determiner attribute]) attribute? noun
  empty_it: (?!)
  bare_reference: any_verb
  plural_phrase: (?!)
  verb_next: (?!)

fronted:
  [weil, da, obwohl, obgleich, obschon, wenngleich, auch wenn, während, zumal]
conditional: [wenn, selbst wenn, sogar wenn, falls, sofern, solange, sobald, nachdem, bevor, wer, ob]
suspending: [falls, sofern, ob]
prepositions_too: [während]

cuts:
  - phrases:
      - (|vor allem|besonders|insbesondere|gerade|schon|auch) (weil|da)
      - (obwohl|obgleich|obschon|wenngleich|auch wenn|selbst wenn|wohingegen|während|zumal|wobei)
      - (sodass|so dass|so daß|weshalb|weswegen|wodurch|womit|denn|aber|doch|jedoch|allerdings)
      - (deshalb|daher|deswegen|darum|also|somit|folglich|dennoch|trotzdem|außerdem|zudem|sonst)
      - (schließlich|dafür|andererseits|gleichzeitig|und)
    preceded_by: [",", "-"]
    followed_by: [<clause>]
  - phrases: [weil, obwohl, sodass, zumal]
    not_preceded_by: [nur, nicht, und]
    followed_by: [<clause>]
  - phrases: [und, aber, denn]
    not_preceded_by: ["-"]
    followed_by: [<independent>]
  - phrases: [und]
    preceded_by: [<verb_last>]
    followed_by: [<second_clause>]
  - phrases: [","]
    followed_by: [<pronoun_first>]
  - phrases: [";"]
  - phrases: [":", "-"]
    followed_by: [<independent>]

lead_ins: []
joiners: [und, aber, denn, doch]
commands: []
negatives: []
relatives: {selbst wenn: "das gilt, selbst wenn"}
never_antecedents: Beispiel Fall
fact: ""
references: {dies: any, das: any, er: any, sie: any}
insertions: []

conjunctions: [und]

reorderings:
  # "(deshalb) sollten wir gehen" and "(weil) es heute regnet". Where a subject may run on, as in
  # "ein Besuch beim Arzt", the order is left alone.
  - parts:
      - any_verb
      - object_pronoun?
      - |
        any_pronoun
        | determiner? attribute? noun (?![determiner noun preposition conjunction wh_word comma])
        | determiner (?=[adverb to])
      - .*
    order: [3, 1, 2, 4]
  - parts:
      - any_pronoun | determiner? attribute? noun (?![determiner noun preposition conjunction])
      - ([^comma any_verb conjunction] | verb (?=noun))* verb?
      - any_verb
    order: [1, 3, 2]
