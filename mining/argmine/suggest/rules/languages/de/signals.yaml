# The German words that show a statement's part in the argument. See ../en/signals.yaml.
opening_signals:
  premise: [weil, da, denn, zumal, schließlich]
  concession: [obwohl, obgleich, obschon, wenngleich, auch wenn, selbst wenn, während]
  objection: [aber, doch, andererseits, leider, dabei]
  addition: [und, oder, auch, außerdem, zudem, ferner, weiterhin, darüber hinaus, zweitens, drittens]
  elaboration: [dies, dadurch, damit, so, zum beispiel, sonst, dann]
  result: [sodass, so dass, weshalb, weswegen]
signals:
  conclusion: [deshalb, daher, deswegen, darum, also, somit, folglich, aus diesem grund]
  contrast: [jedoch, allerdings, dennoch, trotzdem, aber, dagegen, hingegen]
  opponent: [zwar, natürlich, sicherlich, zugegeben, klar, kritiker, gegner, befürworter]
  opinion: [ich (finde|glaube|denke|meine|halte), meiner meinung nach, meines erachtens]
  demand: [sollte, sollten, soll, sollen]
  verdict: [richtig, richtige, falsch, gut, schlecht, besser, sinnvoll, notwendig, fehler,
            muss, müssen, darf, dürfen]
