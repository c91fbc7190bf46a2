"""The stages that furnish, name and describe."""
