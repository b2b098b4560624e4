"""A stand-in for as much of rclpy as drive_mission.py uses. Its clock runs only while a node spins."""

from __future__ import annotations

from dataclasses import dataclass

from rclpy.signals import SignalHandlerOptions


@dataclass
class Time:
    nanoseconds: int = 0


class Clock:
    def __init__(self) -> None:
        self.nanoseconds = 0

    def now(self) -> Time:
        return Time(self.nanoseconds)


class Node:
    def __init__(self) -> None:
        self._clock = Clock()

    def get_clock(self) -> Clock:
        return self._clock


def init(*, args: list[str] | None = None, signal_handler_options: SignalHandlerOptions | None = None) -> None:
    print("ros: init", signal_handler_options, *(args or [])[2:])


def shutdown() -> None:
    print("ros: shutdown")


def spin_once(node: Node, *, timeout_sec: float) -> None:
    node.get_clock().nanoseconds += round(timeout_sec * 1e9)
