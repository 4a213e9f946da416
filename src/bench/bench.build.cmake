ab_module(bench USES export stream link replay)
