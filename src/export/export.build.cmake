ab_module(export USES import)
