"""Frameworks whose answers are known by their shape."""

from itertools import combinations

from argmine.dung import Framework


def framework(attacks):
    size = 1 + max(map(max, attacks))
    return Framework(tuple(f"a{index}" for index in range(size)), tuple(attacks))


def mutual(attacks):
    return [each for a, b in attacks for each in ((a, b), (b, a))]


def pairs(count):
    return mutual((a, a + 1) for a in range(0, 2 * count, 2))


# The attacks of about so many mutual rebuttals, by how they are joined.
REBUTTALS = {
    "independent": pairs,
    "hub": lambda count: pairs(count) + mutual((a, 2 * count) for a in range(0, 2 * count, 2)),
    "ladder": lambda count: pairs(count) + [(a, a + 2) for a in range(0, 2 * count - 2, 2)],
    "chain": lambda count: mutual((a, a + 1) for a in range(count)),
    "ring": lambda count: mutual([*((a, a + 1) for a in range(count)), (count, 0)]),
}


def pigeons(holes):
    """A stable extension would seat one pigeon too many, which takes a solver ages to refute."""
    seats = [(pigeon, hole) for pigeon in range(holes + 1) for hole in range(holes)]
    clashes = [
        (a, b)
        for (a, one), (b, other) in combinations(enumerate(seats), 2)
        if one[0] == other[0] or one[1] == other[1]
    ]
    homeless = [(len(seats) + pigeon,) * 2 for pigeon in range(holes + 1)]
    seated = [(seat, len(seats) + pigeon) for seat, (pigeon, _) in enumerate(seats)]
    return framework([*mutual(clashes), *homeless, *seated])


class ClassFramework:
    """Builds the shape that a document's classes of arguments have."""

    def __init__(self):
        self.size = 0
        self.attacks = []
        self.ways = []

    def add_class(self, ways):
        """Each way is the classes that it needs. A class is followed by its "falls" node."""
        no_way, new, falls = range(self.size, self.size + 3)
        self.attacks += [(no_way, new), (new, falls)]
        for way, needed in enumerate(ways, falls + 1):
            self.ways.append(way)
            self.attacks += [(way, no_way), *((each + 1, way) for each in needed)]
        self.size += 3 + len(ways)
        return new


def as_classes(attacks):
    """Each argument becomes a starting point, and each attack a rebuttal by a stance."""
    built = ClassFramework()
    statements = [built.add_class([[]]) for _ in range(1 + max(map(max, attacks)))]
    for source, target in attacks:
        stance = built.add_class([[statements[source]]])
        built.attacks.append((stance, statements[target]))
    return framework(built.attacks)
