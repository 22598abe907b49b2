"""The What if page: a case, its answer, and the questions that start from it."""
