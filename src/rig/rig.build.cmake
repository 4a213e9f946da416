ab_module(rig USES base math)
