ab_module(control USES anim face speech greta)
