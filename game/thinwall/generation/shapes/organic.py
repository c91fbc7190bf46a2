"""The growth of caves and squiggles: a thin spine creeps out, and is then thickened."""

from thinwall.generation.shapes.site import Site

# Sixteen headings, in sixteenths of a cell. A table, as `sin` may differ between machines.
_SINES = (0, 6, 11, 15, 16, 15, 11, 6, 0, -6, -11, -15, -16, -15, -11, -6)
HEADINGS = len(_SINES)
_STEPS = tuple(zip(_SINES[4:] + _SINES[:4], _SINES, strict=True))
_TURNS = 0, 1, -1, 2, -2, 4, -4


def roomy_part(site: Site) -> int:
    """Return the mask of the free cells that are far enough from the edge to grow round."""
    roomy = site.frame.inner(site.free)
    return site.frame.inner(roomy) or roomy


def tendril(site: Site, roomy: int, heading: int, length: int, curl: float) -> int:
    """Return the mask of a line out from the origin that bends, and turns aside from obstacles."""
    frame = site.frame
    random = site.rng.random
    left, top, right, bottom = frame.box
    width = right - left
    height = bottom - top
    stride = frame.stride
    free = site.free
    x, y = (site.origin[0] - left) * 16 + 8, (site.origin[1] - top) * 16 + 8
    line = tip = frame.bit(site.origin)
    bend = 1 if random() < 0.5 else -1
    for _ in range(length):
        chance = random()
        if chance < curl:
            heading += bend
        elif chance > 0.88:
            bend = -bend
        ground = roomy if tip & roomy else free
        for turn in _TURNS:
            ahead = heading + turn * bend
            dx, dy = _STEPS[ahead % HEADINGS]
            column, row = x + dx >> 4, y + dy >> 4
            if (
                0 <= column < width
                and 0 <= row < height
                and (bit := 1 << row * stride + column & ground)
            ):
                x += dx
                y += dy
                heading = ahead
                tip = bit
                line |= bit
                break
        else:
            break
    return line


def flesh(site: Site, spine: int) -> int:
    """Return the mask of a room grown round `spine`, cell beside cell, and then smoothed."""
    frame, rng = site.frame, site.rng
    bits = frame.all.bit_length()
    # Growth is quick in soft rock and slow in patches of hard rock, which gives lobes and bays.
    soft = ~frame.swell(frame.spread(frame.noise(rng, 5)))
    free = site.free
    size = site.size
    stride = frame.stride
    room = spine & free
    chance = rng.getrandbits(bits)
    spare = size - room.bit_count()
    noise = rng.getrandbits
    near_enough = size // 30
    for _ in range(size):
        frontier = (room << 1 | room >> 1 | room << stride | room >> stride) & (free ^ room)
        if not frontier or spare <= near_enough:
            break
        other = chance
        chance = noise(bits)
        new = frontier & (soft & (chance | other) | chance & other & chance >> 7)
        while (gain := new.bit_count()) > spare:
            new &= noise(bits)
        room, spare = room | new, spare - gain
    return _smoothed(site, room, spine)


def _smoothed(site: Site, room: int, spine: int) -> int:
    """Return `room` with dents filled and spurs shaved. The spine stays, so no neck is cut."""
    frame = site.frame
    keep = room & (spine | spine << 1 | spine << frame.stride) & frame.swell(frame.majority(room))
    for _ in range(site.smoothing):
        smoother = (frame.majority(room) | keep) & site.free
        room = smoother if smoother.bit_count() <= site.size else smoother & room
    return room
