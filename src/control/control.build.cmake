ab_module(control USES anim face greta)
