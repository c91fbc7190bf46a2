"""The depth that a seed stands for."""

import re


def surface_and_depth(seed: str) -> tuple[str, int]:
    """Return the seed of depth 1, and the depth: ("moss", 3) for "moss@3"."""
    match = re.fullmatch(r"(.*)@([2-9]|[1-9][0-9]{1,5})", seed, re.DOTALL)
    return (match[1], int(match[2])) if match else (seed, 1)
