from dataclasses import dataclass, field

from geometry_msgs.msg import Header, PoseStamped


@dataclass(slots=True)
class Path:
    header: Header = field(default_factory=Header)
    poses: list[PoseStamped] = field(default_factory=list)
