"""A stand-in for Nav2's BasicNavigator, which prints what it is asked to do.

Its names, arguments and results are those of Humble and Jazzy. Kilted and later differ only
in returning a member of an enum for a goal that is accepted, and None for one that is refused.

Set MISHAP to "refuse 3", "abort 3" or "interrupt 3" to have that happen to the third goal.
"""

import math
import os
from enum import Enum

import rclpy
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path


class TaskResult(Enum):
    UNKNOWN = 0
    SUCCEEDED = 1
    CANCELED = 2
    FAILED = 3


def spell(stamped: PoseStamped) -> str:
    at, turn = stamped.pose.position, stamped.pose.orientation
    if stamped.header.frame_id != "map" or not isinstance(at.x, float) or not isinstance(at.y, float):
        raise TypeError(f"Nav2 would not take {stamped}")
    return f"{at.x:g},{at.y:g},{2 * math.atan2(turn.z, turn.w):.2f}"


class BasicNavigator(rclpy.Node):
    def __init__(self, node_name: str = "basic_navigator", namespace: str = "") -> None:
        super().__init__()
        print("ros: node", f"{namespace}/{node_name}")
        self._goals = 0
        self._polls = 0
        self._result = TaskResult.UNKNOWN

    def waitUntilNav2Active(self, navigator: str = "bt_navigator", localizer: str = "amcl") -> None:
        if localizer == "amcl":
            print("ros: initial pose set to the origin")

    def goToPose(self, pose: PoseStamped, behavior_tree: str = "") -> bool:
        return self._send(f"go to {spell(pose)}")

    def followPath(self, path: Path, controller_id: str = "", goal_checker_id: str = "") -> bool:
        if path.header.frame_id != "map":
            raise TypeError("Nav2 could not transform the path")
        poses = [spell(pose) for pose in path.poses]
        return self._send(f"follow {len(poses)} poses to {poses[-1]} {goal_checker_id}".rstrip())

    def isTaskComplete(self) -> bool:
        """The result of the goal before stays in place until this says True."""
        if self._befalls("interrupt"):
            raise KeyboardInterrupt
        self._polls -= 1
        if self._polls <= 0:
            self._result = TaskResult.FAILED if self._befalls("abort") else TaskResult.SUCCEEDED
        return self._polls <= 0

    def getResult(self) -> TaskResult:
        return self._result

    def cancelTask(self) -> None:
        print("ros: cancel")

    def _send(self, goal: str) -> bool:
        if self._polls > 0:
            raise RuntimeError("the goal before is still running")
        print(f"ros: at {self.get_clock().now().nanoseconds / 1e9:g} s {goal}")
        self._goals += 1
        self._polls = 3
        return not self._befalls("refuse")

    def _befalls(self, mishap: str) -> bool:
        return os.environ.get("MISHAP") == f"{mishap} {self._goals}"
