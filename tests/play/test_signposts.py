from tests.support import drawn, key
from thinwall import Thing
from thinwall.play.walking.signposts import Signposts


def test_each_way_from_a_fork_is_signed_for_the_nearest_thing_that_way():
    level = drawn(
        """
        +-+-+-+-+-+
        |#|#|e|#|#|
        +-+-+'+-+-+
        |f'b'a'c1d|
        +-+-+'+-+-+
        |#|#|gSs|#|
        """,
        things=[key("1", 0, 1), Thing("loose gem", (2, 0))],
        secrets="s",
        start=(2, 1),
        exit=(4, 1),
    )
    wide = drawn(
        """
        +-+-+-+-+-+-+
        |#|#|#|e|#|#|
        +-+-+-+'+-+-+
        |f'b'a a a'c1d|
        +-+-+ + + +-+
        |#|#|a a a|
        +-+-+-+'+-+-+
        |#|#|#|gSs|
        """,
        things=[key("1", 0, 1), Thing("loose gem", (3, 0))],
        secrets="s",
        start=(3, 1),
        exit=(6, 1),
    )
    signs = {(2, 1): "key", (4, 1): "stairs", (3, 1): "coin", (3, 2): "cross"}
    assert Signposts(wide).in_room(1) == signs and not Signposts(wide).in_room(2)
    assert Signposts(level).at((2, 1)) == ""  # one cell cannot say four things
