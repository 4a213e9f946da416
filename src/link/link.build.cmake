ab_module(link USES net PACKAGES thrift_c_glib)
