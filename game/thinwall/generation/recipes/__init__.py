"""What a user asks for: seeds, sizes, recipes, vaults and themes."""
