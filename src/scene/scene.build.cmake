ab_module(scene USES control import unity)
