"""Draws the README's picture with the tutorial's engine: python3 tests/docs/shots.py >docs/shots.svg"""

import itertools
import pathlib
import subprocess
import tempfile

from manual import ENGINE, TUTORIAL, blocks, patched

CELLS, PANEL, MARGIN = 64, 192, 16
BALL, WRONG, TEXT = "#4f8fd9", "#e5372b", "#1f2328"

# Fires a square of parallel shots at a ball of radius 0.25, and prints a letter for each: `o` for
# a right hit, `.` for a right miss, and `x` for a wrong answer.
SHOOTER = r"""
#include <cstdio>
#include <cstdlib>
#include "game.hpp"

int main(int, char** arguments) {
  const int cells = std::atoi(arguments[1]);
  const float distance = std::atof(arguments[2]), radius = 0.25f;
  const Vec3 forward{2 / 7.0f, 3 / 7.0f, 6 / 7.0f}, right{3 / 7.0f, -6 / 7.0f, 2 / 7.0f},
      down{6 / 7.0f, 2 / 7.0f, -3 / 7.0f};
  for (int row = 0; row < cells; ++row, std::puts("")) {
    for (int column = 0; column < cells; ++column) {
      const float x = (column + 0.5f) / cells * 0.75f - 0.375f, y = (row + 0.5f) / cells * 0.75f - 0.375f;
      const bool hits = x * x + y * y <= radius * radius;
      const bool says = shot_hits(right * x - down * y, forward, forward * distance, radius);
      std::putchar(says != hits ? 'x' : hits ? 'o' : '.');
    }
  }
}
"""


def shoot(engine, distances):
    """The rows of letters for each distance."""
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, "game.hpp").write_text(engine)
        pathlib.Path(folder, "shoot.cpp").write_text(SHOOTER)
        subprocess.run(["c++", "-ffp-contract=off", "shoot.cpp", "-o", "shoot"], cwd=folder, check=True)
        return [subprocess.check_output([f"{folder}/shoot", str(CELLS), str(distance)], text=True).split()
                for distance in distances]


def outline(rows, letter):
    """A path with a rectangle for each run of that letter."""
    runs = []
    for y, row in enumerate(rows):
        for found, cells in itertools.groupby(range(CELLS), row.__getitem__):
            x, *rest = cells
            if found == letter:
                runs.append(f"M{x} {y}h{len(rest) + 1}v1H{x}z")
    return "".join(runs)


def label(x, y, text):
    return f'<text x="{x}" y="{y}" fill="{TEXT}" font-family="sans-serif" font-size="15" text-anchor="middle">{text}</text>'


def panel(index, title, rows):
    left = MARGIN + index * (PANEL + MARGIN)
    return (f'<g transform="translate({left} 38) scale({PANEL // CELLS})" shape-rendering="crispEdges">'
            f'<path fill="#f0f3f6" d="M0 0h{CELLS}v{CELLS}H0z"/><path fill="{BALL}" d="{outline(rows, "o")}"/>'
            f'<path fill="{WRONG}" d="{outline(rows, "x")}"/></g>{label(left + PANEL // 2, 26, title)}')


def picture():
    fix = next(block for block in blocks(TUTORIAL) if block.language == "diff")
    distances = (10, 200, 1000)
    views = shoot(ENGINE.read_text(), distances) + shoot(patched(ENGINE.read_text(), fix), distances[-1:])
    titles = [f"{distance:,} m away" for distance in distances] + [f"{distances[-1]:,} m, after the fix"]

    width, height = len(views) * (PANEL + MARGIN) + MARGIN, PANEL + 76
    legend = (f'Shots at a ball that is 50 cm wide. <tspan fill="{BALL}" font-weight="bold">Blue</tspan> is a hit. '
              f'<tspan fill="{WRONG}" font-weight="bold">Red</tspan> is where shot_hits is wrong.')
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
                      f'<rect width="{width}" height="{height}" rx="8" fill="white"/>',
                      *map(panel, itertools.count(), titles, views),
                      label(width // 2, height - 14, legend), "</svg>\n"])


if __name__ == "__main__":
    print(picture(), end="")
