from itertools import combinations, product
from random import Random

import pytest

from plans import random_planar_graph
from thinwall.generation.plans.drawing import crosses, first_drawing
from thinwall.generation.plans.embedding import faces_of, lies_flat, without_crossings
from thinwall.generation.plans.relaxing import Drawing, Wishes
from thinwall.geometry.grid import Box

K5 = list(combinations(range(5), 2))
K33 = list(product(range(3), range(3, 6)))
PETERSEN = [
    link for n in range(5) for link in ((n, (n + 1) % 5), (n, n + 5), (n + 5, (n + 2) % 5 + 5))
]


def triangulation(nodes, rng):
    """As many links as can lie flat: each new node splits a triangle in three."""
    triangles, links = [(0, 1, 2), (0, 1, 2)], [(0, 1), (1, 2), (0, 2)]
    for node in range(3, nodes):
        corners = triangles.pop(rng.randrange(len(triangles)))
        triangles += [(*pair, node) for pair in combinations(corners, 2)]
        links += [(corner, node) for corner in corners]
    return rng.sample(links, len(links))


@pytest.mark.parametrize(("links", "crossings"), [(K5, 1), (K33, 1), (PETERSEN, 2)])
def test_graphs_that_must_cross_are_known_and_lose_few_links(links, crossings):
    assert not lies_flat(links)
    assert len(without_crossings(links)) == len(links) - crossings


def test_a_full_graph_lies_flat_but_not_with_one_link_more():
    for seed in range(20):
        links = triangulation(14, rng := Random(seed))
        assert sorted(map(len, faces_of(links, rng))) == [3] * 24
        more = rng.choice([pair for pair in combinations(range(14), 2) if pair not in links])
        assert not lies_flat([*links, more])


def test_the_faces_walk_each_link_once_each_way():
    for seed in range(30):
        links = random_planar_graph(25, seed % 7, seed)
        faces = faces_of(links, Random(seed))
        walked = [(face[n - 1], node) for face in faces for n, node in enumerate(face)]
        assert sorted(walked) == sorted([*links, *(link[::-1] for link in links)])
        assert len(faces) == len(links) - 25 + 2


def test_crossing_links_are_told_from_those_that_only_share_a_node():
    square = [(0, 0), (2, 0), (2, 2), (0, 2)]
    assert crosses(square, [(0, 2), (1, 3)])
    assert not crosses(square, [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)])


def test_a_drawing_never_gains_a_crossing_however_crowded_it_is():
    for seed in range(10):
        links, rng = random_planar_graph(20, 6, seed), Random(seed)
        points = first_drawing(links, faces_of(links, rng), {0: (-1, 0), 19: (1, 0)}, rng)
        wishes = Wishes(
            radii=[6] * 20,
            lengths=dict.fromkeys(links, 12),
            homes=[Box(5, 5, 35, 35)] * 20,
            pins={0: (35, 20), 19: (5, 20)},
            middle=(20, 20),
            spacing=3,
            clearance=2,
        )
        drawing = Drawing([(20 + 20 * x, 20 + 20 * y) for x, y in points], wishes)
        for _ in range(15):
            drawing.relax()
            assert not crosses(drawing.points, links)
