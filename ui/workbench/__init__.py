"""The model pages' parts: controls, the player and its tabs."""
