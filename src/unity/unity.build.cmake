ab_module(unity USES import PACKAGES yaml-0.1 libxxhash)
