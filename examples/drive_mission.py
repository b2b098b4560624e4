#!/usr/bin/env python3
"""Drive a mission of `tilewalk --format mission` on a robot that runs Nav2."""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Sequence
from typing import TypedDict

import rclpy
from geometry_msgs.msg import PoseStamped
from nav2_simple_commander.robot_navigator import BasicNavigator, TaskResult
from nav_msgs.msg import Path
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import remove_ros_args


class Stop(TypedDict, total=False):
    name: str
    yaw: float
    dwell: float


class Leg(TypedDict, total=False):
    poses: list[list[float]]
    stop: Stop


class TaskError(Exception):
    """Nav2 refused a goal, or gave it up."""


class Driver:
    def __init__(self, navigator: BasicNavigator, frame: str, goal_checker: str) -> None:
        self.navigator = navigator
        self.frame = frame
        self.goal_checker = goal_checker

    def pose(self, x: float, y: float, yaw: float) -> PoseStamped:
        pose = PoseStamped()
        pose.header.frame_id = self.frame
        # ROS messages refuse an int, which is what JSON makes of 2.
        pose.pose.position.x = float(x)
        pose.pose.position.y = float(y)
        pose.pose.orientation.z = math.sin(yaw / 2)
        pose.pose.orientation.w = math.cos(yaw / 2)
        return pose

    def finish(self, accepted: object, task: str) -> None:
        """Wait for a goal. One that is refused is False or None, depending on the release."""
        if not accepted:
            raise TaskError(f"Nav2 refused to {task}")
        while not self.navigator.isTaskComplete():  # It waits a tenth of a second itself.
            pass
        if self.navigator.getResult() != TaskResult.SUCCEEDED:
            raise TaskError(f"Nav2 failed to {task}")

    def go_to(self, pose: Sequence[float], task: str) -> None:
        self.finish(self.navigator.goToPose(self.pose(*pose)), task)

    def follow(self, leg: Leg) -> None:
        poses = leg["poses"]
        if len(poses) > 1:
            path = Path()
            path.header.frame_id = self.frame
            path.poses = [self.pose(*pose) for pose in poses]
            self.finish(self.navigator.followPath(path, goal_checker_id=self.goal_checker), "follow the leg")
        stop = leg.get("stop", {})
        if "yaw" in stop:
            # The leg's last pose has this heading too, but not every goal checker asks for it.
            self.go_to([*poses[-1][:2], stop["yaw"]], "turn at the stop")
        self.wait(stop.get("dwell", 0))

    def wait(self, seconds: float) -> None:
        """Wait by the clock of ROS, which in a simulation is not that on the wall."""
        clock = self.navigator.get_clock()
        end = clock.now().nanoseconds + seconds * 1e9
        while clock.now().nanoseconds < end:
            rclpy.spin_once(self.navigator, timeout_sec=0.1)


def drive(driver: Driver, legs: Sequence[Leg], first: int) -> int:
    """Drive the legs from that one on, counted from 1, and return the exit status."""
    number = first
    try:
        driver.go_to(legs[first - 1]["poses"][0], "reach the first pose")
        for number, leg in enumerate(legs[first - 1 :], first):
            print(f"leg {number} of {len(legs)} {leg.get('stop', {}).get('name', '')}".rstrip(), flush=True)
            driver.follow(leg)
    except TaskError as error:
        print(f"{error}; resume with --leg {number}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"stopped; resume with --leg {number}", file=sys.stderr)
        driver.navigator.cancelTask()
        return 130
    return 0


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mission", help="a .mission file")
    parser.add_argument("--leg", type=int, default=1, help="resume at this leg, counted from 1")
    parser.add_argument("--namespace", default="", help="that of the robot, if it has one")
    parser.add_argument("--goal-checker", default="", help="the goal checker for the legs, if there are several")
    options = parser.parse_args(remove_ros_args(list(argv))[1:])
    try:
        with open(options.mission, encoding="utf-8") as file:
            mission = json.load(file)
        frame, legs = mission["frame"], mission["legs"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{options.mission} cannot be read as a mission: {error}")
    if not 1 <= options.leg <= len(legs):
        parser.error(f"the mission has legs 1 to {len(legs)}")

    # The handler of rclpy would shut ROS down on Ctrl-C, before the goal could be cancelled.
    rclpy.init(args=list(argv), signal_handler_options=SignalHandlerOptions.NO)
    try:
        navigator = BasicNavigator(namespace=options.namespace)
        # With the default localizer, this call would tell AMCL that the robot is at the origin.
        navigator.waitUntilNav2Active(localizer="controller_server")
        return drive(Driver(navigator, frame, options.goal_checker), legs, options.leg)
    finally:
        rclpy.shutdown()


if __name__ == "__main__":
    sys.exit(main(sys.argv))
