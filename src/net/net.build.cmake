ab_module(net USES scene wire PACKAGES liblo zlib)
