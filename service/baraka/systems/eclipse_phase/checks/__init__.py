"""The d100 test, alone or opposed."""
