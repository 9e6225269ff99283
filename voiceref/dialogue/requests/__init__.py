"""What is said to the referee."""
