ab_module(face USES mpeg4)
