"""The rules for moving and seeing, and where walls stand."""
