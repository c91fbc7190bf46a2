"""One file per stage. A stage changes the draft, and yields a step for each change."""
