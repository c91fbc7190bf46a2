"""What caves and squiggles share: they creep out as a thin spine, then put on flesh."""

from thinwall.generation.shapes.site import Site

# Sixteen headings, in sixteenths of a cell. A table, as `sin` may differ between machines.
_SINES = (0, 6, 11, 15, 16, 15, 11, 6, 0, -6, -11, -15, -16, -15, -11, -6)
HEADINGS = len(_SINES)


def tendril(site: Site, heading: int, length: int, curl: float) -> int:
    """A line out from the origin that bends as it goes, and turns aside from what is in its way."""
    frame, random = site.frame, site.rng.random
    roomy = frame.inner(site.free)
    roomy = frame.inner(roomy) or roomy
    x, y = site.origin[0] * 16 + 8, site.origin[1] * 16 + 8
    line = tip = frame.bit(site.origin)
    bend = 1 if random() < 0.5 else -1
    for _ in range(length):
        chance = random()
        if chance < curl:
            heading += bend
        elif chance > 0.88:
            bend = -bend
        ground = roomy if tip & roomy else site.free
        for turn in (0, bend, -bend, 2 * bend, -2 * bend, 4 * bend, -4 * bend):
            ahead = heading + turn
            next_x, next_y = x + _SINES[(ahead + 4) % HEADINGS], y + _SINES[ahead % HEADINGS]
            if bit := frame.bit((next_x >> 4, next_y >> 4)) & ground:
                x, y, heading, tip = next_x, next_y, ahead, bit
                line |= bit
                break
        else:
            break
    return line


def flesh(site: Site, spine: int) -> int:
    """Grow around `spine`, each new cell beside one already there, and then smooth.

    Growth is quick in soft rock and slow in patches of hard rock, which gives lobes and bays.
    """
    frame, rng = site.frame, site.rng
    bits = frame.all.bit_length()
    soft = ~frame.swell(frame.spread(frame.noise(rng, 5)))
    room = spine & site.free
    chance = rng.getrandbits(bits)
    for _ in range(site.size):
        frontier = frame.spread(room) & site.free & ~room
        spare = site.size - room.bit_count()
        if not frontier or spare <= site.size // 30:
            break
        other, chance = chance, rng.getrandbits(bits)
        new = frontier & (soft & (chance | other) | chance & other & chance >> 7)
        while new.bit_count() > spare:
            new &= rng.getrandbits(bits)
        room |= new
    return _smoothed(site, room, spine)


def _smoothed(site: Site, room: int, spine: int) -> int:
    """Fill dents and shave spurs. What lies along the spine stays, so a neck is never cut."""
    frame = site.frame
    keep = room & (spine | spine << 1 | spine << frame.stride) & frame.swell(frame.majority(room))
    for _ in range(site.smoothing):
        smoother = (frame.majority(room) | keep) & site.free
        room = smoother if smoother.bit_count() <= site.size else smoother & room
    return room
