"""The editor's tools. Each shows its outline before the click, and edits a draft after it."""
