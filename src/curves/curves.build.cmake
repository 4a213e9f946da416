ab_module(curves USES rig)
