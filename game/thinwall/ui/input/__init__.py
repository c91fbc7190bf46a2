"""Keys, gamepads and the wheel, turned into what they mean."""
