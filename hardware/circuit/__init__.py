"""What is joined to what, by which parts, and what ngspice says of it."""
