"""How a graph can lie flat with no two links crossing, told by its faces.

A face is the closed walk round one enclosed space, or round the outside. Each link is walked twice
in all, once each way, so a tree has one face, which meets a node once for each of its links.
networkx is imported late, as it takes longer to import than most levels take to make.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from random import Random

from thinwall.geometry.search import along, shortest

GraphEdge = tuple[int, int]
GraphFace = list[int]
Outside = tuple[set[int], set[int]]
"""The nodes that should most of all lie on the outside, and all that should."""

# A node that is linked to all that should lie on the outside. They then share its face.
_BEYOND = -1


def neighbours_of(links: Iterable[GraphEdge]) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def spanning_tree(links: Sequence[GraphEdge]) -> list[GraphEdge]:
    """Return a spanning tree of the graph, preferring the earlier links."""
    group = {node: {node} for link in links for node in link}
    tree = []
    for a, b in links:
        if group[a] is not group[b]:
            tree.append((a, b))
            smaller, larger = sorted((group[a], group[b]), key=len)
            larger |= smaller
            group.update(dict.fromkeys(smaller, larger))
    return tree


def lies_flat(links: Iterable[GraphEdge], outside: Collection[int] = ()) -> bool:
    """Tell whether a graph can be drawn with no crossing, and with some nodes on its outside."""
    import networkx

    return bool(networkx.is_planar(networkx.Graph([*links, *((_BEYOND, it) for it in outside)])))


def without_crossings(links: Sequence[GraphEdge], outside: Collection[int] = ()) -> list[GraphEdge]:
    """Return as many links of a connected graph as can lie flat. Earlier ones are kept first."""
    kept = spanning_tree(links)
    if len(kept) == len(links) or lies_flat(links, outside):
        return list(links)
    for link in links:
        if link not in kept and lies_flat([*kept, link], outside):
            kept.append(link)
    return kept


def joints_of(links: Sequence[GraphEdge]) -> set[int]:
    """Return the articulation points: the nodes without which the graph would fall apart."""
    return _nodes_in_several_blocks(_biconnected_blocks(links))


def faces_of(
    links: Sequence[GraphEdge],
    rng: Random,
    pins: Collection[int] = (),
    outside: Collection[int] = (),
) -> list[GraphFace]:
    """Return the faces of a random planar embedding of a connected, planar graph.

    Each block is laid by itself, and then hung from its joint. The joints and the nodes of
    `outside` share one face if they can, so that no branch is shut into a small one. The `pins`
    come before them, as those will be pulled to the edge of the map.
    """
    blocks = _biconnected_blocks(links)
    rng.shuffle(blocks)
    blocks_at: dict[int, list[int]] = defaultdict(list)
    for number, block in enumerate(blocks):
        for node in neighbours_of(block):
            blocks_at[node].append(number)
    joints = _nodes_in_several_blocks(blocks)
    largest = max(range(len(blocks)), key=lambda number: len(blocks[number]))
    root, ahead = blocks[largest][0][0], along(neighbours_of(links))
    ways_to_pins = chain.from_iterable(
        shortest(pin, {root}.intersection, ahead) or () for pin in pins
    )
    urgent = joints.intersection(ways_to_pins).union(pins)
    wanted = urgent, urgent | joints | set(outside)
    faces: list[GraphFace] = []
    queue = [(largest, root)]
    seen = {largest}
    for number, joint in queue:
        own = _faces_of_block(blocks[number], wanted, rng)
        if faces:
            _hang(own, faces, joint, wanted, rng)
        faces += own
        for node in neighbours_of(blocks[number]):
            queue += [(other, node) for other in blocks_at[node] if other not in seen]
            seen.update(blocks_at[node])
    return faces


def _hang(
    own: list[GraphFace], faces: list[GraphFace], joint: int, wanted: Outside, rng: Random
) -> None:
    """Take a face at `joint` out of `own`, and splice it into one of `faces` at that node."""

    def roominess(face: GraphFace) -> tuple[float, ...]:
        return *(len(it.intersection(face)) for it in wanted), len(face) * rng.uniform(1, 1.5)

    inside, outside = (
        max((face for face in among if joint in face), key=roominess) for among in (faces, own)
    )
    own.remove(outside)
    corner = rng.choice([place for place, node in enumerate(inside) if node == joint])
    first = outside.index(joint)
    inside[corner:corner] = outside[first:] + outside[:first]


def _biconnected_blocks(links: Sequence[GraphEdge]) -> list[list[GraphEdge]]:
    if len(spanning_tree(links)) == len(links):
        return [[link] for link in links]
    import networkx

    blocks = networkx.biconnected_component_edges(networkx.Graph(links))
    return sorted(sorted((min(link), max(link)) for link in block) for block in blocks)


def _nodes_in_several_blocks(blocks: list[list[GraphEdge]]) -> set[int]:
    counts = Counter(chain.from_iterable(map(neighbours_of, blocks)))
    return {node for node, count in counts.items() if count > 1}


def _faces_of_block(block: list[GraphEdge], wanted: Outside, rng: Random) -> list[GraphFace]:
    """Return the faces of a random planar embedding, with `wanted` on one face where possible."""
    if len(block) == 1:
        return [list(block[0])]
    import networkx

    links = rng.sample(block, len(block))
    nodes = neighbours_of(links)
    ties = ([(_BEYOND, it) for it in nodes if it in some] for some in (*wanted[::-1], ()))
    embeddings = (networkx.check_planarity(networkx.Graph(links + it))[1] for it in ties)
    embedding = next(it for it in embeddings if isinstance(it, networkx.PlanarEmbedding))
    embedding.remove_nodes_from([_BEYOND])
    walked: set[GraphEdge] = set()
    steps = (step for link in links for step in (link, link[::-1]) if step not in walked)
    faces = [embedding.traverse_face(*step, walked) for step in steps]
    return faces if rng.getrandbits(1) else [face[::-1] for face in faces]
