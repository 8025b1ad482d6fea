"""Random frameworks that are long and thin, as documents' are, and too large for brute force."""

from itertools import product

from argmine.dung import Framework
from tests.reasoning.dung.shapes import ClassFramework, as_classes, mutual


def ring(size, rng):
    """One cycle, with a few chords and a few attacks answered."""
    attacks = [(a, (a + 1) % size) for a in range(size)]
    answers = [(b, a) for a, b in rng.sample(attacks, rng.randint(0, 2))]
    return attacks + answers + _chords(size, rng.randint(0, 3), rng)


def linked_rings(size, rng):
    """A cycle, and detours that each leave what there is at one place and join it at another."""
    ends = sorted(rng.sample(range(2, size), rng.randint(1, 4)))
    attacks = [(a, (a + 1) % ends[0]) for a in range(ends[0])]
    for start, end in zip(ends, [*ends[1:], size], strict=True):
        attacks += [(a, a + 1) for a in range(start, end - 1)]
        attacks += [(rng.randrange(start), start), (end - 1, rng.randrange(start))]
    return attacks


def path_with_chords(size, rng):
    """Its first argument is attacked too, or the grounded labelling would decide most of it."""
    attacks = [(a, a + 1) for a in range(size - 1)]
    return [*attacks, (rng.randrange(1, size), 0), *_chords(size, rng.randint(1, 8), rng)]


def disputes_on_a_path(size, rng):
    return path_with_chords(size, rng) + mutual(_chords(size, rng.randint(1, 3), rng))


def classes(size, rng):
    """Statements with one or two strengths and a few reasons, under rebuttals and undercuts."""
    built = ClassFramework()
    statements = []
    for _ in range(max(2, size // 16)):
        earlier = [each for statement in statements[-4:] for each in statement]
        reasons = [
            [rng.sample(earlier, rng.randint(0, min(2, len(earlier)))) for _ in range(ways)]
            for ways in rng.choice([[1], [1], [1], [2], [1, 1], [1, 2]])
        ]
        statements.append([built.add_class(ways) for ways in reasons])
    while built.size < size:
        one, other = rng.sample(statements, 2)
        for source, target in [(one, other), (other, one)][: rng.choice([1, 2, 2])]:
            objections = [built.add_class([[each]]) for each in source]
            if rng.random() < 0.2:
                built.attacks += product(objections, [rng.choice(built.ways)])
            else:  # the weaker objection is defeated by its target
                built.attacks += [
                    pair if rng.random() < 0.85 else pair[::-1]
                    for pair in product(objections, target)
                ]
    return built.attacks


def rebuttals(size, rng):
    """Classes in a tree of mutual rebuttals, which has many extensions, and a few one-way ones."""
    count = max(2, size // 14)
    tree = mutual((a, rng.randrange(a)) for a in range(1, count))
    return as_classes(tree + _chords(count, rng.randint(0, count // 2), rng)).attacks


GENERATORS = [ring, linked_rings, path_with_chords, disputes_on_a_path, classes, rebuttals]


def generate(generator, size, rng):
    """Half are numbered at random, as the numbering steers both the solver and clingo."""
    attacks = generator(size, rng)
    numbers = list(range(1 + max(map(max, attacks))))
    if rng.random() < 0.5:
        rng.shuffle(numbers)
    names = tuple(f"a{index}" for index in range(len(numbers)))
    return Framework(names, tuple((numbers[a], numbers[b]) for a, b in attacks))


def _chords(size, count, rng):
    return [(rng.randrange(size), rng.randrange(size)) for _ in range(count)]
