"""What is predicted: its classes or its scale, the result to catch, and the subjects beside it."""
