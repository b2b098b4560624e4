from collections.abc import Sequence
from itertools import takewhile


def remove_ros_args(args: Sequence[str]) -> list[str]:
    return list(takewhile(lambda arg: arg != "--ros-args", args))
