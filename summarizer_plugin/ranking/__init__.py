"""What the methods share: the graph solver, sentence features, cues, objections and selection."""
