"""How a graph can lie flat with no two links crossing, told by its faces.

A face is the closed walk round one enclosed space, or round the outside. Each link is walked twice
in all, once each way, so a tree has one face, which meets a node once for each of its links.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

from thinwall.geometry.search import along, groups, shortest

Link = tuple[int, int]
Face = list[int]


def neighbours_of(links: Iterable[Link]) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def spanning_tree(links: Sequence[Link]) -> list[Link]:
    """The earliest of the links that join all that the links join."""
    group = {node: {node} for link in links for node in link}
    tree = []
    for a, b in links:
        if group[a] is not group[b]:
            tree.append((a, b))
            smaller, larger = sorted((group[a], group[b]), key=len)
            larger |= smaller
            group.update(dict.fromkeys(smaller, larger))
    return tree


def without_crossings(links: Sequence[Link], rng: Random) -> list[Link]:
    """As many links of a connected graph as can lie flat. Earlier ones are kept first."""
    if faces_of(links, rng):
        return list(links)
    kept = spanning_tree(links)
    for link in links:
        if link not in kept and faces_of([*kept, link], rng):
            kept.append(link)
    return kept


def faces_of(links: Sequence[Link], rng: Random) -> list[Face] | None:
    """The faces of one way, at random, in which a connected graph lies flat; None if it cannot.

    Each block is laid by itself. It is then hung in the longest face that meets the node that it
    hangs from, which leaves as much as can be on the outside.
    """
    blocks = _blocks(links)
    rng.shuffle(blocks)
    blocks_at: dict[int, list[int]] = defaultdict(list)
    for number, block in enumerate(blocks):
        for node in neighbours_of(block):
            blocks_at[node].append(number)
    largest = max(range(len(blocks)), key=lambda number: len(blocks[number]))
    faces: list[Face] = []
    queue = [(largest, blocks[largest][0][0])]
    seen = {largest}
    for number, joint in queue:
        if not (own := _faces_of_block(blocks[number], rng)):
            return None
        if faces:
            _hang(own, faces, joint, rng)
        faces += own
        for node in neighbours_of(blocks[number]):
            queue += [(other, node) for other in blocks_at[node] if other not in seen]
            seen.update(blocks_at[node])
    return faces


def _hang(own: list[Face], faces: list[Face], joint: int, rng: Random) -> None:
    """Take a face out of `own`, and make it part of one of `faces`."""
    inside, outside = (
        max((face for face in among if joint in face), key=lambda it: len(it) * rng.uniform(1, 1.5))
        for among in (faces, own)
    )
    own.remove(outside)
    corner = rng.choice([place for place, node in enumerate(inside) if node == joint])
    inside[corner:corner] = _from(joint, outside)


def _blocks(links: Sequence[Link]) -> list[list[Link]]:
    """The links in groups: two are in one group if a loop passes through both."""
    tree = spanning_tree(links)
    ahead = along(neighbours_of(tree))
    numbers = {frozenset(link): number for number, link in enumerate(links)}
    shares_a_loop: dict[int, list[int]] = defaultdict(list)
    for a, b in sorted(set(links) - set(tree)):
        own = numbers[frozenset((a, b))]
        path = shortest(a, {b}.intersection, ahead) or []
        for step in pairwise(path):
            shares_a_loop[own].append(numbers[frozenset(step)])
            shares_a_loop[numbers[frozenset(step)]].append(own)
    found = groups(range(len(links)), along(shares_a_loop))
    return [[links[number] for number in group] for group in found]


def _faces_of_block(block: list[Link], rng: Random) -> list[Face] | None:
    """The method of Demoucron, Malgrange and Pertuiset.

    What is still to be laid falls into pieces. A piece fits a face that has all the nodes that it
    is tied to. A path through the piece that fits the fewest faces is laid next, and splits one.
    """
    faces = [list(block[0])]
    left = block[1:]
    while left:
        faces_at: dict[int, set[int]] = defaultdict(set)
        for number, face in enumerate(faces):
            for node in face:
                faces_at[node].add(number)
        choices = [
            (sorted(set.intersection(*(faces_at[node] for node in ties))), ties, piece)
            for ties, piece in _pieces(left, set(faces_at))
        ]
        fitting, ties, piece = min(choices, key=lambda choice: len(choice[0]))
        if not fitting:
            return None
        first, last = rng.sample(ties, 2)
        between = [link for link in piece if set(ties).intersection(link) <= {first, last}]
        path = shortest(first, {last}.intersection, along(neighbours_of(between))) or []
        face = _from(first, faces.pop(rng.choice(fitting)))
        cut = face.index(last)
        faces += [face[:cut] + path[:0:-1], face[cut:] + path[:-1]]
        laid = set(map(frozenset, pairwise(path)))
        left = [link for link in left if frozenset(link) not in laid]
    return faces if rng.getrandbits(1) else [face[::-1] for face in faces]


def _pieces(links: list[Link], laid: set[int]) -> Iterator[tuple[list[int], list[Link]]]:
    """Each piece of the links that are still to be laid, after the laid nodes that it has."""
    yield from ((list(link), [link]) for link in links if laid.issuperset(link))
    neighbours = neighbours_of(links)
    ahead = along(neighbours)
    for nodes in groups(sorted(neighbours.keys() - laid), lambda ring: ahead(ring) - laid):
        piece = [(node, other) for node in nodes for other in neighbours[node]]
        yield sorted(ahead(set(nodes)) & laid), piece


def _from(node: int, face: Face) -> Face:
    place = face.index(node)
    return face[place:] + face[:place]
