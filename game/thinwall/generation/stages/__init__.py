"""One file per stage. A stage changes the `Build`, and yields a step for each change."""
