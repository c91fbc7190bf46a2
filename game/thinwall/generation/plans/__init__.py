"""Making the rooms and ways of a plan (rule 14). recipes/plan.py says what a plan is."""
