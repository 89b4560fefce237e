#!/usr/bin/env python3
"""Writes knot.obj: a tube round a trefoil knot."""
import math
from pathlib import Path

Vector = tuple[float, ...]
STEPS, SIDES, RADIUS = 96, 12, 0.52


def curve(t: float) -> Vector:
    return math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t), -math.sin(3 * t)


def unit(v: Vector) -> Vector:
    return tuple(part / math.hypot(*v) for part in v)


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3))


def ring(t: float) -> list[Vector]:
    along = unit(tuple(b - a for a, b in zip(curve(t - 1e-4), curve(t + 1e-4))))
    side = unit(cross(along, (0, 0, 1)))
    axes = list(zip(curve(t), side, cross(along, side)))
    turns = [math.tau * j / SIDES for j in range(SIDES)]
    return [tuple(c + RADIUS * (u * math.cos(a) + v * math.sin(a)) for c, u, v in axes) for a in turns]


def main() -> None:
    lines = ["v {:.3f} {:.3f} {:.3f}".format(*v) for i in range(STEPS) for v in ring(math.tau * i / STEPS)]
    for i in range(STEPS):
        for j in range(SIDES):
            corners = (i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)
            lines.append("f " + " ".join(str(a % STEPS * SIDES + b % SIDES + 1) for a, b in corners))
    Path(__file__).with_name("knot.obj").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
