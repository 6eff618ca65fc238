"""What every screen is built from: a canvas, text, colours, and the loop that draws and reads keys."""
