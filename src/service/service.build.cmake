ab_module(service USES stream link)
