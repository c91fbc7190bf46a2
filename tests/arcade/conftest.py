import itertools

import pytest

import thinwall


@pytest.fixture
def cavern_of(window, monkeypatch):
    """Return a function that makes a cavern whose flames and water stand still, with no fading."""
    from thinwall.arcade import Cavern

    monkeypatch.setattr(
        "thinwall.arcade.torchlight.perf_counter", itertools.count(0, 3600).__next__
    )

    def cavern_of(level=None, style="caverns", **options):
        return Cavern(level or thinwall.generate(3, style, (40, 32)), **options)

    return cavern_of


@pytest.fixture
def shot(window):
    """Draws a cavern, and returns the picture with a way to read a point's colour."""
    import arcade

    def shot(cavern, at=None, zoom=1, camera=None, **options):
        camera = camera or arcade.Camera2D(position=at or cavern.rect.center, zoom=zoom)
        window.clear()
        cavern.draw(camera, **options)
        picture = arcade.get_image(components=3)

        def colour(point):
            x, y = camera.project(point)
            return picture.getpixel((int(x), int(window.height - y)))

        picture.colour = colour
        return picture

    return shot
