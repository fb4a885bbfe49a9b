"""The board that shows a scene, as a picture or as text."""
