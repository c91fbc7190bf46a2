from PIL import ImageChops

from thinwall.play.source import Source


def until_prepared(driver):
    driver.frames(2)
    while driver.app.next_level.busy:
        driver.frames()
    return driver.app.next_level


def test_r_digs_and_draws_no_ground_once_the_next_level_is_ready(driver, monkeypatch):
    prepared = until_prepared(driver.open())
    monkeypatch.delattr(Source, "steps")
    monkeypatch.setattr("thinwall.arcade.ground.SpriteGround._draw", None)
    driver.tap("R")
    driver.send("on_draw")
    assert driver.walk.level.seed == prepared.source.request.seed != "3"
    assert driver.walk.level.style == "caverns"


def test_a_level_that_was_drawn_ahead_looks_as_it_does_when_opened_by_its_seed(driver):
    def settled():
        driver.quiet()
        driver.app.look = driver.app.look._replace(still=True)
        driver.app.play.world.settle()
        return driver.picture()

    until_prepared(driver.open())
    driver.tap("R")
    ahead = settled()
    driver.open(driver.walk.level.seed)
    assert not ImageChops.difference(ahead.convert("RGB"), settled().convert("RGB")).getbbox()


def test_preparing_leaves_the_camera_on_the_level_that_is_played(driver):
    camera = driver.open().app.services.canvas.camera
    driver.send("on_update", 0)
    while driver.app.next_level.busy:
        driver.send("on_update", 0)
        assert driver.app.services.canvas.camera == camera


def test_the_next_level_follows_a_change_of_style(driver):
    until_prepared(driver.open())
    driver.tap("TAB")
    style = driver.walk.level.style
    driver.tap("R")
    assert driver.walk.level.style == style != "caverns"


def test_a_large_level_is_not_made_until_it_is_asked_for(driver):
    prepared = until_prepared(driver.open(size="160x128"))
    assert not prepared.ready
    driver.tap("R")
    assert driver.walk.level.seed == prepared.source.request.seed
