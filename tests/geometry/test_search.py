from itertools import islice, pairwise

from hypothesis import given
from hypothesis import strategies as st

from thinwall.geometry.search import along, flood, shortest

NODES = range(9)
graphs = st.fixed_dictionaries({n: st.sets(st.sampled_from(NODES), max_size=2) for n in NODES})


def distances(links):
    found = {0: 0}
    for steps in NODES:
        for node in [node for node in found if found[node] == steps]:
            found = dict.fromkeys(links[node], steps + 1) | found
    return found


@given(graphs)
def test_a_flood_over_one_way_steps_ends_and_meets_each_node_once_at_its_distance(links):
    rings = list(islice(flood({0}, along(links)), 99))
    assert sorted((n, steps) for steps, ring in enumerate(rings) for n in ring) == sorted(
        distances(links).items()
    )


@given(graphs, st.sampled_from(NODES))
def test_the_shortest_path_takes_one_way_steps_only_forwards(links, goal):
    path = shortest(0, {goal}.intersection, along(links))
    assert (path and len(path) - 1) == distances(links).get(goal)
    assert all(b in links[a] for a, b in pairwise(path or ()))
