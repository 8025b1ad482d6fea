# Where French sentences end. Other languages take such lists from spaCy, whose French needs
# seconds to load.

# After one of these, a full stop ends a sentence only before one of the `openers`.
abbreviations: >-
  m mm mme mmes mlle mlles mgr pr ste janv févr avr juil juill sept oct nov déc av apr bd env ex
  chap éd coll cass civ com soc crim trib ord décr tél hab
openers: >-
  le la les l un une du des de d ce c cet cette ces cela ceci ça celui celle ceux celles
  mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs
  je j tu il elle on nous vous ils elles moi toi lui eux chacun chaque tout toute tous toutes
  aucun aucune nul rien personne plusieurs certains certaines quelques tel telle autre autres
  à au aux en dans sur sous par pour avec sans chez vers entre parmi contre selon malgré
  avant après depuis pendant durant dès jusqu
  et ou mais donc or ni car si s comme quand lorsque lorsqu puisque parce bien quoique tandis
  que qu qui quoi quel quelle quels quelles où comment pourquoi combien est
  ainsi alors aussi cependant pourtant toutefois néanmoins enfin ensuite puis déjà encore
  même plus ne n non oui ici là voici voilà
