/** Loads an avatar's or a model's file, and labels its objects with what the daemon calls them. */
import { LoadingManager, Mesh, SkinnedMesh } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { mergeGroups } from "three/addons/utils/BufferGeometryUtils.js";
import { mendFbxMaterial, texturesOf } from "./textures.js";

/** @import { MeshPhongMaterial, Object3D } from "three" */
/** @import { GLTFParser } from "three/addons/loaders/GLTFLoader.js" */

const NOTHING = "data:,";
const METRES_PER_CENTIMETRE = 0.01;

/**
 * @param {Object3D} root
 * @returns {Mesh[]}
 */
export function meshesOf(root) {
  /** @type {Mesh[]} */
  const meshes = [];
  root.traverse((object) => object instanceof Mesh && meshes.push(object));
  return meshes;
}

/** @param {Mesh} mesh */
const materialsOf = (mesh) => [mesh.material].flat();

/**
 * An avatar may name any address, but the page fetches from the daemon alone.
 * @param {string} url
 */
function confine(url) {
  const isOwn = url.startsWith("data:") || new URL(url, location.href).origin === location.origin;
  return isOwn ? url : NOTHING;
}

/** @param {string} path by the rules of Unix or Windows */
const fileName = (path) => path.replace(/^.*[/\\]/, "");

/** @param {string} name from an address, in which a file may have left a bare `%` */
const unescapeName = (name) =>
  new URLSearchParams(`=${name.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? name;

/**
 * @param {GLTFParser} parser
 * @param {Mesh} mesh
 */
function gltfShapeNames(parser, mesh) {
  const index = parser.associations.get(mesh)?.meshes ?? 0;
  const { name, extras, primitives } = parser.json.meshes[index];
  const given = extras?.targetNames ?? primitives[0].extras?.targetNames ?? [];
  /** @type {Map<string, number>} */
  const uses = new Map();
  return (mesh.morphTargetInfluences ?? []).map((_, target) => {
    const plain = given[target] || `${name || `mesh${index}`}.${target}`;
    const use = (uses.get(plain) ?? 0) + 1;
    uses.set(plain, use);
    return use > 1 ? `${plain}.${use}` : plain;
  });
}

/**
 * @param {ArrayBuffer} bytes
 * @param {string} folder
 * @param {LoadingManager} manager
 */
async function parseGltf(bytes, folder, manager) {
  manager.setURLModifier(confine);
  const { scene, parser } = await new GLTFLoader(manager).parseAsync(bytes, folder);
  scene.traverse((object) => (object.userData = { node: parser.associations.get(object)?.nodes }));
  meshesOf(scene).forEach((mesh) => (mesh.userData.shapes = gltfShapeNames(parser, mesh)));
  return scene;
}

/**
 * @param {ArrayBuffer} bytes
 * @param {string} folder
 * @param {LoadingManager} manager
 */
async function parseFbx(bytes, folder, manager) {
  const texturesSettled = new Promise((resolve) => (manager.onLoad = () => resolve(null)));
  /* A texture is asked for by its name alone, and the daemon looks for it. */
  manager.setURLModifier((url) =>
    url.startsWith(folder) ? folder + encodeURIComponent(fileName(url)) : confine(url),
  );
  manager.addHandler(/\.tga$/i, new TGALoader(manager));
  manager.itemStart(folder);
  const scene = new FBXLoader(manager).parse(bytes, folder);
  manager.itemEnd(folder);
  await texturesSettled;
  const unit = (scene.userData.unitScaleFactor ?? 1) * METRES_PER_CENTIMETRE;
  scene.traverse((object) => (object.userData = { name: object.userData.originalName }));
  scene.userData.unit = unit;
  scene.rotation.set(0, 0, 0); /* the loader's idea of up; the rig brings the daemon's */
  for (const mesh of meshesOf(scene)) {
    mesh.userData.shapes = mesh.geometry.morphAttributes.position?.map((target) => target.name);
    if (mesh.geometry.groups.length > 1) {
      mergeGroups(mesh.geometry); /* the loader draws each run of one material separately */
    }
  }
  for (const material of new Set(meshesOf(scene).flatMap(materialsOf))) {
    mendFbxMaterial(/** @type {MeshPhongMaterial} */ (material));
  }
  return scene;
}

/**
 * In the result, `userData` has the glTF `node` or the FBX `name`; on meshes the `shapes`; and
 * on the root the `missing` textures and an FBX file's `unit`, in metres.
 * @param {string} url
 * @returns {Promise<Object3D | null>} null for a format that has no meshes
 */
export async function loadAvatarFile(url) {
  if (/\.(bvh|anim)$/i.test(url)) {
    return null;
  }
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) {
    throw new Error(`${response.status} ${response.statusText}`);
  }
  const parse = /\.fbx$/i.test(url) ? parseFbx : parseGltf;
  const folder = url.slice(0, url.lastIndexOf("/") + 1);
  /** @type {Set<string>} */
  const missing = new Set();
  /** @param {string} address */
  const onError = (address) =>
    missing.add(
      address.startsWith(folder) ? unescapeName(fileName(address)) : "one that cannot be read",
    );
  const manager = new LoadingManager(undefined, undefined, onError);
  const root = await parse(await response.arrayBuffer(), folder, manager);
  root.userData.missing = [...missing].sort();
  return root;
}

/**
 * Frees what the graphics card holds. Copies that still use it upload it again.
 * @param {Object3D} root
 */
export function disposeMeshes(root) {
  for (const mesh of meshesOf(root)) {
    mesh.geometry.dispose();
    if (mesh instanceof SkinnedMesh) {
      mesh.skeleton.dispose();
    }
    for (const material of materialsOf(mesh)) {
      texturesOf(material).forEach(([, texture]) => texture.dispose());
      material.dispose();
    }
  }
}
