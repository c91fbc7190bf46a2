"""Everything that make_assets.py draws and synthesises."""
