/** After Okabe and Ito's set, which stays distinct with any common colour blindness. */
const LAYER_COLOURS = ["#56b4e9", "#e69f00", "#2fc79b", "#e08ab8", "#f0e442", "#f2703a", "#8f8cff"];
const UNOWNED = "#9aa3b2";

/** @param {number} layer its index, or -1 for none */
export function layerColour(layer) {
  return layer < 0 ? UNOWNED : LAYER_COLOURS[layer % LAYER_COLOURS.length];
}
