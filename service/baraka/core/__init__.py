"""The parts that every game is built from. They use only the standard library."""
