ab_module(greta USES mpeg4 import)
