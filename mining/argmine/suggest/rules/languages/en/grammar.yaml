# What the rules know of English grammar: where sentences end, and where clauses divide.

# A full stop after one of these never ends a sentence.
abbreviations: >-
  mr mrs ms messrs dr prof rev hon st mt gen col lt sgt capt gov sen rep pres e.g i.e cf viz vs v
  approx ca resp
# After one of these, or after initials, it does so only before a function word ("etc. The").
closing_abbreviations: >-
  etc al inc ltd co corp bros jr sr dept univ assn no nos fig figs eq eqs ref refs tab vol vols ch
  chap sec sect art para pp ed eds ibid op cit supp cir app ct stat jan feb mar apr jun jul aug sep
  sept oct nov dec ave rd blvd ft lb oz pt fed civ crim const cong sess proc reg
# Function words that are names too, as in "Dr. J. May".
surnames: may will can do
# After one of these, a capital letter is a label ("plan B"), and no initial.
lettered: >-
  annex appendix arm article building category class clause exhibit figure form grade group
  hepatitis level model option panel part phase plan schedule section site stage study table tier
  title type vitamin zone
# How a line of a letter may open or close it, where its form alone does not tell.
greetings: [dear, hello, hi, good (morning|afternoon|evening), to whom it may concern,
            (|with) (best|good|warm) wishes]

# The words of each class. ../../word_classes.py lists the classes, with those of punctuation.
classes:
  subject_pronoun: i we he she they
  pronoun: >-
    it you there everyone everybody everything someone somebody something anyone anybody anything
    nobody nothing none others
  object_pronoun: me us him them itself themselves himself herself myself ourselves yourself
  contraction: >-
    i'm i've i'll i'd we're we've we'll we'd you're you've you'll you'd he's he'll he'd she's
    she'll she'd it's it'll it'd they're they've they'll they'd there's there'll there'd that's
    that'll that'd here's let's what's
  determiner: the a an my our your his her its their every no another any
  quantifier: >-
    this these those some many most all both each one few several much more less either neither such
  auxiliary: >-
    is are was were am has have had do does did can could may might must shall should will would
    ought cannot isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't
    couldn't mustn't shouldn't won't wouldn't needn't ain't
  be: be been
  to: to
  preposition: >-
    of in on at by for with from into onto about over under between among through during against
    without within towards toward upon across behind beyond per via than like despite around after
    before until up out off down versus
  as: as
  conjunction: and or nor but
  subordinator: because since although though while whilst whereas if unless when whenever once whether
  wh_word: who whom whose which where what why how
  that: that
  filler: um uh oh yeah okay ok alright anyway anyways hey hi
  adverb: >-
    not never also still just even only often always sometimes already now then too very so yet
    again ever rather quite thus hence therefore however perhaps maybe indeed instead moreover
    furthermore nevertheless nonetheless otherwise soon almost well here today
  plural: people children men women police media data
  noun: >-  # nouns that an ending would misplace
    family supply ally assembly italy july monopoly thing king spring morning evening ceiling
    string ring sibling speed seed bed red hundred news
  past: >-  # irregular ones
    ate became began bought broke brought built came caught chose drew drove fell felt flew forgot
    fought found gave got grew heard held kept knew led left lost made meant met paid ran rose said
    sang sat saw sent sold sought spent spoke stood struck taught thought threw told took understood
    went woke won wore wrote
  participle: >-  # irregular ones
    born borne bound broken chosen done drawn driven eaten fallen forgotten given gone grown hidden
    known proven seen shown spoken stolen taken thrown torn worn written

# Common verbs: each is a verb as it stands, and a verb_s with -s.
verbs: >-
  absorb abuse accept accommodate accompany accuse achieve acknowledge acquire act adapt add adjust
  admit adopt advise affect afford agree aim alleviate allow alter announce appear apply argue arise
  ask assess assign assist assume assure attend attract avoid ban bear become begin behave believe
  belong benefit blame boost borrow break bring build burn buy call care carry catch cause change
  choose claim collect combine come commit communicate compare compete complain conclude confirm
  confuse connect consider consist constitute consume contain continue contradict contribute
  convince cope cost count cover create cure cut damage decide decline decrease defend define
  degrade deliver demand demonstrate deny depend deprive derive describe deserve destroy detect
  deter determine develop devote die differ disagree disappear discourage discover disrupt
  distinguish distract distribute disturb divide dominate draw drive drop earn eat educate eliminate
  emerge emit employ enable encourage end endanger enforce engage enhance enjoy enrich ensure entail
  enter erode establish exceed exclude exist expand expect explain explore expose express extend
  face facilitate fail fall feed feel fight fill find finish fit follow forbid force forget foster
  fulfil gain gather generate get give go govern grow guarantee happen harm hate hear help hide
  hinder hire hold hope hurt ignore impair impede imply impose improve include increase indicate
  inform inhibit injure insist inspire intend interact interfere introduce invest invite involve
  isolate join keep kill know lack last lead learn leave lend lessen let lie like limit listen live
  look lose love lower maintain make manage matter mean meet mention miss motivate move need neglect
  notice obey observe obtain occur offer operate oppose outweigh overcome owe own participate pay
  perceive perform permit persist pick play pollute pose possess predict prefer prepare prescribe
  preserve prevent proceed produce prohibit promote propose protect prove provide pull punish pursue
  push put raise reach read realize receive recognize recommend recover reduce reflect refuse
  regulate reinforce reject relate relieve rely remain remember remove repeat replace represent
  require resemble resist resolve respond restore restrict retain retire reveal rise ruin run save
  say see seek seem sell send serve set share show sing sit sleep solve sound speak spend spread
  stand start stay steal stimulate stop strengthen strive struggle submit succeed suffer suggest
  support suppose survive sustain take talk teach tell tend think threaten throw travel treat try
  turn undermine understand urge use vary violate wait walk want warn waste watch weaken wear weigh
  win wish withdraw work worry worsen write

# The class of any other word, by the first of these regular expressions that it matches.
guesses:
  adverb: .{3,}ly
  gerund: .{2,}ing
  past: .{2,}ed
  adjective: .{3,}(ous|ful|less|ive|able|ible|ical|ial)
  verb: .{3,}(ize|ify)
  verb_s: .{3,}(izes|ifies)
  noun: .*(ss|us|is|'s)
  plural: .{2,}s

# A pipeline's tags give these classes, for which the shapes below use another.
merged_classes: {}

# Names for several classes at once, for use in shapes.
groups:
  nominal: noun plural
  modifier: adjective noun gerund past participle
  subject_word: determiner quantifier nominal modifier verb verb_s pronoun number
  clause_opener: that wh_word subordinator conjunction
  clause_end: comma semicolon stop
  sentence_break: semicolon colon stop question_mark

# Constructions. A shape is a regular expression with word classes in place of characters:
# [a b] is one word of either class, [^a b] one of neither, and <name> an earlier shape.
# Cuts and cue patterns name shapes in the same way.
shapes:
  start: ^ [quote opening_bracket dash]*
  pause: ^ | [sentence_break comma opening_bracket quote dash]
  end: '[quote closing_bracket]* (sentence_break | $)'
  number: number
  pronoun: |
    [subject_pronoun contraction]
    | [pronoun quantifier that] adverb* [auxiliary verb_s]
    | pronoun adverb* [verb past plural]
  adjective: adjective
  determiner: '[determiner quantifier]'
  auxiliary: '[auxiliary contraction]'
  preposition: '[preposition as to]'
  gerund: adverb? gerund
  participle: '[past participle]'
  bare_noun: '[nominal adjective verb verb_s]'
  modified_noun: '[adjective noun] [nominal verb_s]'
  # A verb with a tense, known by itself or by the subject before it. A verb that is not listed
  # looks like a noun or a plural.
  finite: |
    (?<!to) auxiliary                                                     # is
    | contraction                                                         # it's
    | subject_pronoun adverb* [verb verb_s past nominal]                  # we go
    | [pronoun quantifier that] adverb* [verb_s past]                     # this helps
    | (?<![preposition to]) pronoun adverb* [verb plural]                 # you know
    | [nominal gerund verb closing_bracket] adverb* verb_s                # rain helps
    | [plural verb_s] adverb* verb                                        # trams help
    | (?<![preposition to]) quantifier adverb* verb                       # many agree
    | noun adverb* verb [determiner quantifier object_pronoun pronoun to] # staff want to
    | nominal adverb* plural [determiner quantifier object_pronoun that]  # rain floods the
    | [nominal verb_s] adverb* past                                       # prices rose
      ( [determiner quantifier object_pronoun pronoun that to nominal number adjective gerund]
      | adverb* $
      | adverb* [stop comma] )
    | wh_word adverb* [verb_s verb past]                                  # who pays
  # "Prices soar" and "smog lingers": likely a clause, though its verb is not a known one.
  plain_clause: |
    [determiner quantifier]? adjective?
    (plural adverb* noun | noun adverb* plural | nominal adverb* past)
    [^comma]* comma?
  subject: |
    [subject_word quote adverb]
    ( [subject_word quote adverb object_pronoun preposition as to be]
    | opening_bracket [^opening_bracket closing_bracket]{0,12} closing_bracket ){0,14}?
  clause: |
    [quote adverb]*
    ( [preposition as] [^clause_end]{1,6} comma                        # in winter,
    | adverb comma                                                     # sadly,
    | comma [^clause_end]{1,8} comma )?                                # , I think,
    [adverb quote]*
    ( [subject_pronoun contraction]                                    # we
    | that (?= adverb* [auxiliary verb_s])                             # that is
    | (?= subject_word) (<subject> (conjunction <subject>)?)?? <finite>  # old trams are
    | (<subject> | wh_word) [wh_word that] [^clause_end]{1,12}? auxiliary  # those who pay are
    | [subordinator wh_word] [^clause_end]{2,20} (comma | auxiliary) )  # if it rains,
  # "people in town depend", "a car at 20 stops": a phrase parts the subject from its verb.
  # "rules on land use" and "a line with 20 stops" look the same, so this counts only where
  # nothing but a clause can stand.
  parted_clause: |
    [determiner quantifier]? modifier{0,2}
    ( [plural quantifier] preposition [determiner quantifier]? modifier?
      [noun gerund verb number object_pronoun] adverb* verb
    | noun preposition number adverb* verb_s )
  main_by_itself: |
    (?!wh_word) (adverb | preposition [^clause_end wh_word]{1,4})? <clause>
    | auxiliary [subject_pronoun pronoun]                              # a question
    | adverb* verb [determiner quantifier object_pronoun pronoun]      # a command
  # What follows a clause that was put first.
  main: <main_by_itself> | <parted_clause> [^comma]* $
  own_subject: |
    adverb* [determiner quantifier] modifier{0,2} nominal
    (adverb* [auxiliary verb_s] | (?<=plural) adverb* verb)
  bare_subject: |
    adverb? modifier{0,3} nominal
    (preposition [determiner quantifier]? [adjective noun]{0,2} nominal)?
    (adverb* [auxiliary verb_s] | (?<=plural) adverb* verb)
  last_clause: (?=<clause>) [^comma semicolon colon]* $
  plural_subject: plural auxiliary [participle be adverb]
  gerund_subject: gerund [^clause_end clause_opener]{1,6}? [auxiliary verb_s]
  framed_clause: |
    (preposition | subordinator preposition) [^clause_end]{1,8} comma
    (<pronoun> | <own_subject> | <bare_subject>)
  interruption: comma [^comma semicolon colon]{2,12} comma adverb* [auxiliary verb verb_s past]
  predicate: '[^clause_end colon clause_opener]{1,4}? auxiliary'
  # In "they say that A and B", B may be theirs too.
  reporting: '[verb verb_s past plural] that [determiner quantifier subject_pronoun pronoun contraction nominal]'
  # After the first "because" of "not because A, but because B".
  rival_reason: '[^clause_end]* comma? conjunction subordinator [^comma]* $'
  past: ([subject_pronoun pronoun] | determiner? adjective? nominal{1,2}) adverb* past
  question: '[^stop]* question_mark'
  opening_adverb: ^ adverb comma
  filler: filler [comma stop]?
  opening_filler: ^ (filler comma?)+
  verb_to_come: |
    [^sentence_break comma]{0,25}?
    ( [auxiliary contraction verb verb_s past participle gerund]
    | [subject_pronoun pronoun] adverb* nominal )
    | [^sentence_break comma]{0,15} comma [^sentence_break]{0,30}?
      [auxiliary contraction verb_s past]
  # "as it is cheap" gives a reason, where "as he walked" tells the time.
  state: contraction | [subject_pronoun pronoun quantifier] adverb* auxiliary
  reported: |
    ([subject_pronoun pronoun] | determiner? nominal{1,2})
    auxiliary? [verb verb_s past participle]? [comma stop colon]
  infinitive: '[determiner quantifier]? modifier? [nominal object_pronoun]{1,2} to'
  # "as her manager advised," and "while it was in force, to leave" interrupt their sentence.
  aside: |
    ([subject_pronoun pronoun] | determiner? adjective? nominal{1,2})
    auxiliary? adverb? [verb verb_s past participle] comma
    | [^clause_end]{2,8} comma (to | <preposition> <infinitive>)
  comparison: '[adjective noun adverb] as'
  compared: as [^comma as]{1,7}
  command: (auxiliary adverb?)? [verb be]
  # "however regulated," and "however cheap it is" say how much, and turn against nothing.
  degree: |
    [adjective past participle adverb noun]
    ([comma conjunction subject_pronoun pronoun determiner stop] | $)
  agent: '[^number]'  # not "rose by 5%"

  # Fragments. A sentence with no word that could be a verb asserts nothing.
  may_assert: |
    [auxiliary contraction past]
    | [^punctuation] .* [verb verb_s]
    | [verb verb_s] [^punctuation]
    | [nominal gerund subject_pronoun pronoun quantifier number that wh_word adverb closing_bracket]
      quote? [nominal adjective participle]
    | ^ quote? nominal [determiner quantifier object_pronoun pronoun preposition]
    | [^punctuation] .{8}
  # Nor does a line that opens like this: "Why we need a tram", "To whom it may concern".
  heading: (to [quantifier pronoun]?)? wh_word
  # A line that makes a demand, though it has no verb with a tense: "Please scrap this plan".
  appeal: '[noun verb]{1,2} [determiner quantifier object_pronoun]'
  # No clause ends like this: "it proves, that", "and which,", "there can be".
  unfinished: |
    ([determiner conjunction subordinator be auxiliary wh_word] | [verb verb_s past comma] that
    | [comma conjunction] [that wh_word] comma) $
  # A clause with a subject and a verb of its own.
  whole: |
    (?! adverb+ verb [to determiner object_pronoun]                    # never try to
      | (quantifier adverb*)? [past participle] (comma to | preposition [^comma]* $) )  # made by
    ( (?![wh_word that subordinator])
      ( [^wh_word that semicolon]*?
        ((?<!conjunction) <finite> | [subject_pronoun pronoun] [^punctuation])
      | <plain_clause> $
      | (?!gerund) [^semicolon]+? comma (<main_by_itself> | adverb* [auxiliary verb_s]) )
    | (?! subordinator | [past participle] preposition
        | wh_word [auxiliary verb_s verb past comma adverb] ) <clause>
    | subordinator .*? (<finite> .*? <finite> | comma <main>)          # if it rains, we stay
    | (?<=[subordinator comma]) <parted_clause>
    | [auxiliary wh_word] .* question_mark )
  # One that goes on from an earlier one, and lacks its subject or what governs its "that".
  continuation: |
    adverb* auxiliary (?![subject_pronoun pronoun] | .* question_mark)
    | adverb* (verb_s preposition | [verb_s past] [determiner quantifier object_pronoun pronoun that])
    | that (?! adverb* [auxiliary verb_s] | nominal adverb* [auxiliary verb_s]) .*? <finite>
  # "..., but because it is late", with no main clause to follow.
  reason_alone: conjunction subordinator (?!.*? <finite> .*? <finite>) [^comma]* $
  # What is left where an opening word was no marker after all.
  remnant: |
    [^punctuation]? punctuation* $
    | (?!<plain_clause> | .*? <finite>) [^auxiliary contraction verb verb_s past comma]{0,6} $
  # What a continuation may take from the earlier one, if that has no other to offer.
  that_frame: '[^that semicolon wh_word]{1,12} ((?<!nominal) | (?<=to noun)) that (?![auxiliary verb_s as])'
  lone_subject: |
    ( [subject_pronoun pronoun]
    | [determiner quantifier]? modifier{0,2} [nominal quantifier]
      (preposition [determiner quantifier]? [adjective noun]{0,2} nominal)? )
    (?= (comma [^comma]{1,4} comma)? adverb* [auxiliary verb verb_s past]
        [^that wh_word subordinator subject_pronoun]* $ )

  # References. What a pronoun may stand for:
  noun_phrase: |
    [determiner quantifier] [adjective noun gerund past participle]{0,2} nominal
    | determiner adjective? [verb verb_s]
    | (?<![auxiliary be adverb to subject_pronoun]) [adjective noun]{0,2} nominal
  plural_phrase: '[^preposition]* [plural verb_s] (preposition | $)'
  verb_next: (comma [^comma]{1,8} comma)? adverb* [auxiliary verb verb_s]
  # After "it", where it stands for nothing: "it is hard to say", "it seems that".
  empty_it: |
    [auxiliary adverb be]* verb_s? [auxiliary adverb determiner quantifier preposition]*
    ( [adjective noun gerund]{1,2} (preposition determiner? [plural object_pronoun])? comma?
      [that to subordinator]
    | (to be)? [past participle verb verb_s]? adverb*
      (comma? preposition [^clause_end]{1,4})? comma? that
    | preposition object_pronoun to )
  # After "this", where no noun follows it.
  bare_reference: (comma [^comma]{1,4} comma)? adverb* ([auxiliary verb_s] | past [^nominal] | verb)

# A sentence that opens with one of these has two statements: this clause and the main one.
fronted:
  [because, since, as, although, though, even though, while, whilst, whereas, given that,
   now that, seeing that, if it (be|is) (said|objected|urged|argued) that]
# With one of these it has one, since neither half is asserted alone.
conditional:
  [if, even if, even when, when, whenever, once, unless, as long as, so long as, as soon as, until,
   after, before, provided, only if, whether, having said that, as to, as for, as if, as though,
   as (a|an) (example|rule|result), suppose, supposing, assuming]
# Up to the next comma, nothing after one of these is asserted: "We stay if it rains and it is cold".
suspending:
  [if, unless, whether, provided that, (false|untrue|not true|unlikely|doubtful) that,
   (deny|denies|denied|doubt|doubts|doubted) that]
# These open no clause unless a verb follows.
prepositions_too: [as, since, after, before, until]

# Where a new statement begins inside a sentence, provided that a clause has gone before.
cuts:
  - &subordinate
    phrases: [although, even though, whereas, given that]
    not_preceded_by: [is, was, not, just, only, "it's", "that's"]
    followed_by: [<verb_to_come>]
    not_followed_by: [of, <rival_reason>]
  # "It is not dear because it is rare" may deny only the reason. After a comma it cannot.
  - <<: *subordinate
    phrases: &because
      - (|especially|mainly|partly|simply|mostly|particularly|largely|specifically|primarily) because
    not_earlier: ["(is|are|was|were|do|does|did|has|have|had|would|could)(n't| not)",
                  (it's|that's|they're|we're) not, cannot, "can't", can not, may not, will not,
                  "won't", "no", never, nobody, none, nothing]
  - <<: *subordinate
    phrases: *because
    preceded_by: [",", "-"]
  - phrases: [(|especially) since, though]
    not_preceded_by: [as, ever]
    followed_by: [<clause>]
    not_followed_by: [<past>]
  - phrases: [(|especially) since, though]
    followed_by: [<past>]
    not_earlier: [has, have, had, "hasn't", "haven't", as, ever]
  - phrases: [so that]
    preceded_by: [","]
    followed_by: [<clause>]
    not_followed_by: [(i|we|you|he|she|it|they) (can|could|may|might)]
  - phrases: [but, thus, therefore, hence]
    preceded_by: [","]
    followed_by: [<verb_to_come>]
    not_followed_by: [also]
    not_earlier: [not only]
  - phrases: [as, for, while, whilst, so, yet, otherwise]
    preceded_by: [",", "-"]
    followed_by: [<clause>]
    not_followed_by: [well, long, soon, much, many, far, example, instance, <infinitive>, <aside>]
  - &unpunctuated
    phrases: [so, yet]
    followed_by: [<pronoun>, <own_subject>, <bare_subject>]
    not_preceded_by: [such, just, same, <compared>, so (long|far|soon|much)]
    not_followed_by: [such, <reported>, (i|we|you|he|she|it|they) (can|could|may|might|do|does|did),
                      (i|we|you|he|she|it|they) (grow|grows|age|ages|get older|gets older)]
  # "such rules as he shall make" and "the same form as they have" give no reason.
  - <<: *unpunctuated
    phrases: [as]
    not_earlier: [such, the same]
  - phrases: [but, and (so|yet|thus|therefore|hence)]
    followed_by: [<clause>]
    not_preceded_by: [than, nothing, anything, all]
    not_earlier: [not only]
  - phrases: [and]
    preceded_by: [",", "-"]
    followed_by: [<clause>]
  - phrases: [and]
    followed_by: [<pronoun>, <own_subject>, <plural_subject>, <gerund_subject>, <framed_clause>]
    not_earlier: [<reporting>]
  # What is only granted is never asserted, so its wording keeps these words: see `relatives`.
  - phrases: [even if]
    preceded_by: [","]
    followed_by: [<last_clause>]
  - phrases: ["(however|consequently|nevertheless)(|,)"]
    preceded_by: [","]
    followed_by: [<clause>]
  - phrases: [which (is why|means|in turn|would|will|may|could|can|makes|leads|results|causes)]
    preceded_by: [","]
  - phrases: [";"]
    not_followed_by: [i mean, or, so that, provided, such as, "such ,"]
  - phrases: [":", "-"]
    followed_by: [<clause>]

# A clause may be put first after one of these, too.
lead_ins: ["(it|this) (|also|equally|further) (proves|shows|follows) (|,) that"]
# What may stand between two clauses, and belongs to neither.
joiners:
  - (,|;|:|-|and|but|yet|so|for|as|because|since|although|though|while|whilst|whereas)
  - (thus|therefore|hence|however|consequently|nevertheless|so that|given that|even though)
  - (especially|mainly|partly|simply|mostly|particularly|largely|specifically|primarily) (because|since)
# A clause that opens with one of these is a command, and shares no subject.
commands: [do, "don't"]
# A subject that opens with one of these is never repeated for a second verb.
negatives: ["no", nobody, nothing, none, few, neither, there]
# Words that tie a statement to the clause before it, with those that its wording has instead.
relatives: {which: this, even if: this holds even if}
# Pronouns that need an antecedent, with what they may stand for.
references: {it: singular, he: singular, she: singular, they: plural, these: plural, this: clause, that: clause}
# The last words of phrases that no pronoun stands for: "in fact", "the former".
never_antecedents: >-
  own last former latter contrary fact order means course example instance same whoever whatever
# What makes a clause a subject, in place of "this".
fact: The fact that
# Between commas, a clause that opens with one of these is a statement of its own.
insertions: [because, although, whereas]

# Left out at the start of a statement's wording.
conjunctions: [and]

# Word orders to mend once a clause stands alone: its parts as shapes, and their new order.
reorderings: []
