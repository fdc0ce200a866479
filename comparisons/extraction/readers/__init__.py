"""One reader for each kind of term. Each finds every statement of it, and settles nothing."""
