"""Remote controls for the Unity package under Mono and for the Godot addon in Godot."""
