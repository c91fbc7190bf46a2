"""The stages that join the rooms."""
