#!/usr/bin/env python3
"""Writes the sample maps beside this script. 42.fdf, the classic one, is not made here."""

import colorsys
import math
import random
from collections.abc import Callable
from pathlib import Path

Field = Callable[[float, float, float], float]


def noise(seed: int, octaves: int) -> Field:
    """Smooth random hills in space, from about -1 to 1: a sum of plane waves."""
    chance = random.Random(seed)
    waves = []
    for octave in range(octaves):
        for _ in range(7):
            height, bearing = chance.uniform(-1, 1), chance.uniform(0, math.tau)
            level = math.sqrt(1 - height * height)
            k = 2.2 * 1.9**octave * chance.uniform(0.7, 1.3)
            way = (k * level * math.cos(bearing), k * level * math.sin(bearing), k * height)
            waves.append((way, chance.uniform(0, math.tau), 0.25 * 0.55**octave))
    return lambda x, y, z: sum(
        size * math.sin(way[0] * x + way[1] * y + way[2] * z + phase) for way, phase, size in waves
    )


def write(name: str, columns: int, rows: int, point: Callable[[float, float], object]) -> None:
    """`point` is given x and y from -1 to 1."""
    lines = (
        " ".join(str(point(2 * i / (columns - 1) - 1, 2 * j / (rows - 1) - 1)) for i in range(columns))
        for j in range(rows)
    )
    Path(__file__).with_name(name).write_text("\n".join(lines) + "\n")


CRAGS, HILLS, CONTINENTS = noise(3, 4), noise(11, 5), noise(8, 5)


def peak(x: float, y: float) -> int:
    r = math.hypot(x, y)
    spurs = 1 + 0.22 * math.cos(5 * math.atan2(y, x)) * min(3 * r, 1)
    return round(600 + 3400 * math.exp(-3.2 * r * spurs) + 160 * CRAGS(x, y, 0))


def island(x: float, y: float) -> int:
    r = math.hypot(x, y)
    land = 1.35 * math.exp(-2.6 * r * r) * (1 + 0.55 * HILLS(1.3 * x, 1.3 * y, 0)) - 0.42
    return round(900 * land ** 1.4 if land > 0 else 350 * land)


def wave(x: float, y: float) -> int:
    r = math.hypot(x, y)
    return round(100 + 100 * math.cos(10 * r) * math.exp(-1.8 * r))


def flower(x: float, y: float) -> str:
    r, angle = math.hypot(x, y), math.atan2(y, x)
    height = math.exp(-(((r - 0.5) / 0.27) ** 2)) * (0.6 + 0.4 * math.cos(6 * angle))
    hue = round(angle / math.tau * 18) / 18
    channels = colorsys.hsv_to_rgb(hue % 1, 0.7, 0.45 + 0.55 * round(2 * height) / 2)
    return f"{round(100 * height)},0x" + "".join(f"{round(255 * c):02X}" for c in channels)


def planet(x: float, y: float) -> int:
    longitude, latitude = math.pi * x, math.pi / 2 * y
    level = math.cos(latitude)
    place = (level * math.cos(longitude), level * math.sin(longitude), math.sin(latitude))
    height = CONTINENTS(*place) - 0.1
    return round(300 * height**1.3 if height > 0 else 120 * height) * 10


write("peak.fdf", 49, 49, peak)
write("island.fdf", 97, 97, island)
write("wave.fdf", 41, 41, wave)
write("flower.fdf", 41, 41, flower)
write("planet.fdf", 144, 72, planet)
