ab_module(stream USES net PACKAGES libsoup-3.0)
