"""Turns a netlist into a circuit board, and into the files that a board house takes."""
