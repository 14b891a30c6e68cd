"""Draws dice into pictures with numpy and OpenCV alone, for training and for the simulated table.

camera = Camera.over_table(1640, 1232)
frame = np.full((1232, 1640, 3), 90, np.uint8)
drawn = draw_die(frame, camera, Die("d20", 17, x=30, y=-12, spin_deg=40))
"""

from vision.render.camera import Camera
from vision.render.die import Die, Drawn, draw_dice, draw_die
from vision.render.style import Light, Style

__all__ = ["Camera", "Die", "Drawn", "Light", "Style", "draw_dice", "draw_die"]
