"""Making a level from a seed and a recipe. Start reading at pipeline.py."""
