ab_module(wire USES base math)
