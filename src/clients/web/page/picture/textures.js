/** Mends the materials that three.js makes of an FBX file's. */
import { Color, Texture } from "three";

/** @import { Material, MeshPhongMaterial } from "three" */

const UNPAINTED = "#a8a29a";
/** What is fainter is cut out, so that hair and lashes do not hide what is drawn after them. */
const LEAST_ALPHA = 0.3;

/**
 * @param {Material} material
 * @returns {[property: string, Texture][]}
 */
export function texturesOf(material) {
  return Object.entries(material).filter(([, value]) => value instanceof Texture);
}

/** @param {Texture} texture a TGA has an image of one empty pixel until its file has come */
const isLoaded = (texture) => texture.version > 0 && texture.image;

/** @param {MeshPhongMaterial} material whose textures have come, or have failed to */
export function mendFbxMaterial(material) {
  /* In FBX a texture replaces the colour, which three.js multiplies it by. */
  if (material.map) {
    material.color = new Color(isLoaded(material.map) ? "white" : UNPAINTED);
  }
  /* A missing one would paint the mesh black, or hide it. */
  for (const [property] of texturesOf(material).filter(([, texture]) => !isLoaded(texture))) {
    Object.assign(material, { [property]: null });
  }
  /* Where one image gives both, the opacity is its alpha; three.js would take its green. */
  const { map, alphaMap } = material;
  if (map && alphaMap && map.userData.file === alphaMap.userData.file) {
    Object.assign(material, { alphaMap: null, alphaTest: LEAST_ALPHA });
  }
}
