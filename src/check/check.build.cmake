ab_module(check USES link replay)
