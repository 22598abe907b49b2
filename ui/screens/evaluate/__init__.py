"""The Evaluate page: how good the model is, and what would make it better."""
