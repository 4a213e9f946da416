ab_module(replay USES export stream link PACKAGES samplerate sndfile)
