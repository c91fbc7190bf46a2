"""Bodies, rays, sight and flows keep to the painted outlines (rule 21)."""

from itertools import pairwise
from math import cos, dist, sin, tau
from random import Random

import pytest
from pyglet.math import Vec2

import thinwall
from tests.support import STYLES, drawn

pytestmark = pytest.mark.linux


def body(at, width=14, height=None):
    import arcade

    return arcade.SpriteSolidColor(width, height or width, *at)


def engine_for(sprites, cavern):
    from thinwall.arcade import PhysicsEngine

    return PhysicsEngine(sprites, cavern)


def run(sprite, cavern, velocity, frames=1):
    sprite.velocity, engine = velocity, engine_for(sprite, cavern)
    return [engine.update().get(sprite) for _ in range(frames)][-1]


def sides_of(cavern, *kinds):
    outlines = (it for it in cavern.draft.outlines() if it.kind in kinds)
    return [side for it in outlines for side in pairwise(map(cavern.barriers.to_world, it.points))]


def crossing(a, b, c, d):
    """Return the share of the line from a to b at which it crosses that from c to d, or None."""
    (rx, ry), (sx, sy) = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1])
    if across := rx * sy - ry * sx:
        qx, qy = c[0] - a[0], c[1] - a[1]
        share, along = (qx * sy - qy * sx) / across, (qx * ry - qy * rx) / across
        return share if 0 <= share <= 1 and 0 <= along <= 1 else None
    return None


def floor_of(level):
    return [cell for room in level.rooms for cell in room.cells]


@pytest.mark.parametrize("style", STYLES)
def test_no_body_of_any_size_gets_anywhere_that_a_walk_does_not_at_any_speed(cavern_of, style):
    rng, cavern = Random(style), cavern_of(style=style)
    level = cavern.draft.level
    shut = {*cavern.shut, *(it for it in level.passages if not it.edge)}
    for _ in range(30):
        start = rng.choice(floor_of(level))
        sprite = body(cavern.to_world(start), rng.choice([1, 4, 12, 16, 24, 40]))
        reached = level.distances(start, shut=shut)
        for _ in range(60):
            speed, turn = (
                rng.choice([1, 5, 23, 60, 900, 1e12]),
                rng.choice([rng.random(), 0.125, 0.25]) * tau,
            )
            turn += rng.randrange(4) * tau / 4
            run(sprite, cavern, (speed * cos(turn), speed * sin(turn)), 3)
            assert cavern.to_cell(sprite) in reached


def test_a_body_stops_one_radius_from_a_wall_and_slides_along_it(cavern_of):
    cavern = cavern_of(drawn("+\n|a a a a a a|\n+ + + + + + +\n|a a a a a a|"))
    sprite = body(cavern.to_world((1, 1)), 10, 30)
    hit = run(sprite, cavern, (3, 4), 20)
    top = cavern.rect.top
    assert sprite.position == pytest.approx((36 + 60, top - 5), abs=0.05)
    assert (*hit.normal, hit.point.y) == pytest.approx((0, -1, top)) and hit.passage is None
    assert sprite.velocity == (3, 4)


def test_a_body_slides_the_whole_way_along_a_slope_that_is_a_staircase_of_cells(cavern_of):
    recipe = {"shapes": {"diamond": 1}, "room_size": [110, 130], "furniture": 0, "lakes": 0}
    cavern = cavern_of(thinwall.generate(1, recipe=recipe))
    (x0, y0), (x1, y1) = max(
        sides_of(cavern, "wall"), key=lambda it: min(abs(it[0][n] - it[1][n]) for n in (0, 1))
    )
    assert abs(x1 - x0) >= 48
    way = (2 if x1 > x0 else -2, 0)
    inside = y0 - (y1 - y0) / abs(y1 - y0) * -14
    if not cavern.draft.room_at(cavern.to_cell((x0, inside))):
        way, (x0, inside) = (0, 2 if y1 > y0 else -2), (x0 + 7 * way[0], y0)
    sprite = body((x0, inside))
    run(sprite, cavern, way, 40)
    assert dist(sprite.position, (x0, inside)) > 50


def test_a_shut_door_stops_a_body_and_is_named_and_a_body_as_wide_fits_when_it_is_open(cavern_of):
    cavern = cavern_of(drawn("+\n|a a|b b|\n+ + + + +\n|a aDb b|\n+ + + + +\n|a a|b b|"))
    sprite = body(cavern.to_world((0, 1)) + Vec2(2, 3), 24)
    hit = run(sprite, cavern, (2, 0), 30)
    assert hit.passage in cavern.shut and cavern.to_cell(sprite) == (1, 1)
    cavern.open(hit.passage)
    run(sprite, cavern, (2, 0), 40)
    assert cavern.to_cell(sprite) == (3, 1)


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_drop_is_crossed_one_way(cavern_of, way):
    draft = thinwall.edit(drawn("+\n|a|"))
    top, foot = (4, 4), (4 + way[0], 4 + way[1])
    draft.dig([top])
    draft.dig([beyond := (4 + 2 * way[0], 4 + 2 * way[1])])
    draft.dig([foot], draft.room_at(beyond))
    draft.set_passage(thinwall.Passage(top, foot, "arch", one_way=True))
    cavern = cavern_of(draft.level)
    sprite = body(cavern.to_world(top))
    run(sprite, cavern, (3 * way[0], -3 * way[1]), 30)
    assert cavern.to_cell(sprite) == beyond
    assert run(sprite, cavern, (-50 * way[0], 50 * way[1]), 3).passage.one_way
    assert cavern.to_cell(sprite) == foot
    assert cavern.can_see(sprite, cavern.to_world(top))


def test_a_brink_stops_a_body_but_not_a_ray_and_a_portcullis_a_ray_but_not_sight(cavern_of):
    draft = thinwall.edit(drawn("+\n|a a a aPb|", things=[thinwall.Thing("key", (0, 0), "p")]))
    draft.lay("water", [(2, 0)])
    cavern = cavern_of(draft.level)
    sprite, far = body(cavern.to_world((1, 0))), cavern.to_world((4, 0))
    run(sprite, cavern, (9, 0), 20)
    assert cavern.to_cell(sprite) == (1, 0)
    hit = cavern.raycast(sprite, far)
    assert hit.point.x == pytest.approx(96, abs=0.01) and hit.normal == (-1, 0)
    assert hit.passage.is_portcullis and cavern.can_see(sprite, far)


def test_a_column_hides_what_is_behind_it_but_not_itself(cavern_of):
    cavern = cavern_of(drawn("+\n|a a a|\n+ + + +\n|a a a|"))
    cavern.draft.place("column", (1, 1))
    eye = cavern.to_world((0, 1))
    assert [cavern.can_see(eye, cavern.to_world((x, 1))) for x in (1, 2)] == [True, False]


@pytest.mark.parametrize("style", ["caverns", "packed"])
def test_a_ray_stops_at_the_first_wall_of_the_outlines(cavern_of, style):
    rng, cavern = Random(1), cavern_of(style=style)
    for door in list(cavern.shut):
        cavern.close(door) if door.kind == "secret" else cavern.open(door)
    walls = sides_of(cavern, "wall")
    for _ in range(150):
        a = cavern.to_world(rng.choice(floor_of(cavern.draft.level))) + Vec2(
            rng.random(), rng.random()
        )
        b = a + Vec2(rng.uniform(-300, 300), rng.choice([0, rng.uniform(-300, 300)]))
        shares = [it for side in walls if (it := crossing(a, b, *side)) is not None]
        hit = cavern.raycast(a, b)
        if hit and hit.passage:
            assert hit.passage.kind == "secret"
        elif shares:
            assert dist(a, hit.point) == pytest.approx(min(shares) * dist(a, b), abs=0.01)
            assert hit.normal.dot(b - a) < 0 and not cavern.can_see(a, b)
            assert cavern.raycast(hit.point, a) is None
        else:
            assert hit is None
    assert cavern.raycast((-1e15, -50), (-1e15 + 1e9, -50)) is None


@pytest.mark.parametrize("style", STYLES)
def test_a_flow_leads_every_body_to_the_goal_without_sticking(cavern_of, style):
    import arcade

    rng, cavern = Random(style), cavern_of(style=style)
    level = cavern.draft.level
    for door in list(cavern.shut):
        cavern.open(door)
    goal = cavern.to_world(level.start) + Vec2(3, -2)
    walk = level.flow(level.start, shut=[it for it in level.passages if not it.edge])
    cells = rng.sample(floor_of(level), 40)
    crowd = arcade.SpriteList()
    crowd.extend(body(cavern.to_world(it), 16) for it in cells if walk.steps(it))
    assert all(
        cavern.flow(goal).heading(cavern.to_world(it)) is None
        for it in cells
        if walk.steps(it) is None
    )
    engine = engine_for(crowd, cavern)
    for _ in range(max(walk.steps(it) or 0 for it in cells) * 24 // 5 + 20):
        flow = cavern.flow(goal)
        for sprite in list(crowd):
            sprite.velocity = flow.heading(sprite) * 5
            if dist(sprite.position, goal) < 6:
                crowd.remove(sprite)
        engine.update()
    assert not crowd


def test_a_flow_follows_doors_edits_and_its_limit(cavern_of):
    cavern = cavern_of(drawn("+\n|a a|b b|\n+ + + + +\n|a aDb b|"))
    goal, monster = cavern.to_world((0, 0)), cavern.to_world((2, 0))
    assert cavern.flow(goal).heading(monster) is None is cavern.flow(goal).heading(goal)
    cavern.open(*cavern.shut)
    assert cavern.flow(goal).heading(monster) == (0, -1)
    assert cavern.flow(goal, limit=48).heading(monster) is None
    cavern.draft.breach((1, 0), (2, 0), "gap")
    assert cavern.flow(goal).heading(monster) == (-1, 0)


def test_arcades_own_engines_stop_at_the_solids_and_follow_a_blast(cavern_of):
    import arcade

    cavern = cavern_of(
        drawn("+\n|a a|b b|\n+ + + + +\n|a a|b b|\n+ + + + +\n|a aDb b|"), cell_size=48
    )
    start, far = cavern.to_world((0, 1)), cavern.to_world((3, 1))
    simple, heavy = body(start), body(start)
    engine = arcade.PhysicsEngineSimple(simple, cavern.solids)
    pymunk = arcade.PymunkPhysicsEngine()
    pymunk.add_sprite_list(cavern.solids, body_type=pymunk.STATIC, collision_type="wall")
    pymunk.add_sprite(heavy, moment_of_inertia=pymunk.MOMENT_INF)

    def pushed_east():
        for _ in range(120):
            simple.change_x = 3
            engine.update()
            pymunk.apply_force(heavy, (300, 0))
            pymunk.step()
        return cavern.to_cell(simple), cavern.to_cell(heavy)

    assert pushed_east() == ((1, 1), (1, 1))
    assert not arcade.has_line_of_sight(start, far, cavern.solids)
    cavern.blast((96, start.y), 30)
    assert pushed_east() == ((3, 1), (3, 1))
    assert arcade.has_line_of_sight(start, far, cavern.solids)
    assert set(pymunk.sprites) == {heavy, *cavern.solids}
