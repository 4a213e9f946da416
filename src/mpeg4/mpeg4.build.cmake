ab_module(mpeg4 USES curves)
