/** The floor and the lights, which travel with the camera's subject so that it never leaves them. */
import * as THREE from "three";

const BACKDROP = "#2b323e";
const FLOOR_RADIUS = 9;
const SHADOW_RADIUS = 3.5;
/** From further off than this, the floor and the shadows reach further. */
const USUAL_DISTANCE = 6;

/** A pool of light that fades into the backdrop, with a line every metre of world space. */
function floorMaterial() {
  return new THREE.ShaderMaterial({
    transparent: true,
    depthWrite: false,
    vertexShader: `
      varying vec2 world, local;
      void main() {
        local = uv * 2.0 - 1.0;
        world = (modelMatrix * vec4(position, 1.0)).xz;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      varying vec2 world, local;
      void main() {
        vec2 pixelsToLine = abs(fract(world - 0.5) - 0.5) / fwidth(world);
        float line = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
        float pool = pow(max(1.0 - length(local), 0.0), 1.8);
        gl_FragColor = vec4(vec3(0.37, 0.41, 0.48) + 0.13 * line, pool);
      }`,
  });
}

/**
 * @param {number} radius
 * @param {THREE.Material} material
 * @param {number} renderOrder
 */
function flatSquare(radius, material, renderOrder) {
  const square = new THREE.Mesh(
    new THREE.PlaneGeometry(2 * radius, 2 * radius).rotateX(-Math.PI / 2),
    material,
  );
  square.renderOrder = renderOrder;
  return square;
}

function keyLight() {
  const light = new THREE.DirectionalLight("#fff4e6", 2.3);
  light.position.set(-2.5, 5, 4.5);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(1024);
  light.shadow.radius = 3;
  light.shadow.normalBias = 0.02;
  return light;
}

export class Studio {
  scene = new THREE.Scene();
  #floor = new THREE.Group();
  #lights = new THREE.Group();
  #key = keyLight();

  constructor() {
    const shadow = new THREE.ShadowMaterial({ opacity: 0.3, depthWrite: false });
    const shadowCatcher = flatSquare(2 * SHADOW_RADIUS, shadow, -1);
    shadowCatcher.receiveShadow = true;
    this.#floor.add(flatSquare(FLOOR_RADIUS, floorMaterial(), -2), shadowCatcher);

    const key = this.#key;
    const rim = new THREE.DirectionalLight("#bcd4ff", 1.5);
    rim.position.set(4, 2.5, -3);
    rim.target = key.target;
    this.#lights.add(key, rim, key.target);

    this.scene.background = new THREE.Color(BACKDROP);
    this.scene.add(this.#floor, this.#lights, new THREE.HemisphereLight("#e8eeff", "#8a8078", 1.7));
  }

  /**
   * @param {THREE.Vector3} subject
   * @param {THREE.Vector3} eye
   */
  centre(subject, eye) {
    const scale = Math.max(eye.distanceTo(subject) / USUAL_DISTANCE, 1);
    const side = scale * SHADOW_RADIUS;
    const { camera } = this.#key.shadow;
    Object.assign(camera, { left: -side, right: side, bottom: -side, top: side, far: 20 * scale });
    camera.updateProjectionMatrix();
    this.#floor.scale.setScalar(scale);
    this.#lights.scale.setScalar(scale);
    this.#floor.position.set(subject.x, 0, subject.z);
    this.#lights.position.copy(this.#floor.position);
    this.#lights.rotation.y = Math.atan2(eye.x - subject.x, eye.z - subject.z);
  }
}
