"""The editor without its window: the document, the tools, and the proof as it is shown."""
