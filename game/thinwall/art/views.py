"""The ways in which a level's ground can be shown."""

from typing import Literal, get_args

View = Literal["painted", "rooms", "borders"]
VIEWS: tuple[View, ...] = get_args(View)
