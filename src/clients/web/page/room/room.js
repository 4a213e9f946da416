import { Signal } from "../signal.js";
import { canRemake, characterThing, keyOf, objectThing, quaternionOf } from "./thing.js";

/** @import { Session } from "../daemon/session.js" */
/** @import { Thing } from "./thing.js" */

/** @typedef {{before?: Thing, after?: Thing}} Edit a thing that is added has no `before` */

/** The things in the daemon's scene, and edits to them, which show at once. */
export class Room {
  /** @type {Thing[]} characters first */
  things = [];
  onChange = new Signal();
  /** @type {Signal<[Edit]>} when the daemon has taken one */
  onEdit = new Signal();
  #chosen = "";
  /** @type {Edit[]} */
  #history = [];
  /** @type {Set<Promise<boolean>>} */
  #unanswered = new Set();
  #answeredMs = -Infinity;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.onStatus.listen(() => this.#follow());
    session.onLost.listen(() => (this.#history = []));
  }

  /** The thing that is being edited, or that a character is to be directed to. */
  get chosen() {
    return this.find(this.#chosen);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {string} key */
  find(key) {
    return this.things.find((thing) => keyOf(thing) === key);
  }

  /** @param {Thing | undefined} thing */
  choose(thing) {
    this.#chosen = thing ? keyOf(thing) : "";
    this.onChange.emit();
  }

  /** @param {string} stem @returns {string} a name that no thing has, such as "chair-2" */
  freeName(stem) {
    let name = stem;
    for (let number = 2; this.#has(name); number++) {
      name = `${stem}-${number}`;
    }
    return name;
  }

  /** @param {Thing} thing */
  add(thing) {
    this.#edit({ after: thing });
  }

  /**
   * @param {Thing} thing
   * @param {Partial<Thing>} changes a new name needs `canRemake(thing)`
   * @param {boolean} [continues] whether it goes on with the last edit, as a drag does
   */
  change(thing, changes, continues = false) {
    const after = { ...thing, ...changes };
    if (after.name !== thing.name && this.#has(after.name)) {
      this.#session.onProblem.emit(`something is already called "${after.name}"`);
      this.onChange.emit();
    } else {
      this.#edit({ before: thing, after }, continues);
    }
  }

  /** @param {Thing} thing the user is asked first if it could not be brought back */
  remove(thing) {
    const loss = thing.kind === "object" ? "its model" : "its settings and ports";
    if (canRemake(thing)) {
      this.#edit({ before: thing });
    } else if (confirm(`Remove ${thing.name}, with ${loss}? This cannot be undone.`)) {
      this.#history = this.#history.filter(({ after }) => !after || keyOf(after) !== keyOf(thing));
      this.#apply({ before: thing });
    }
  }

  async undo() {
    const edit = this.#history.pop();
    if (edit) {
      await this.#apply({ before: edit.after, after: edit.before });
    }
  }

  /** Resolves once the daemon has answered every edit so far. */
  async whenAnswered() {
    await Promise.all(this.#unanswered);
  }

  /** @param {string} name */
  #has(name) {
    return this.things.some((thing) => thing.name === name);
  }

  /** A status that was asked for before an edit had been answered would take it back. */
  #follow() {
    const { status } = this.#session;
    if (!status || (this.#unanswered.size === 0 && status.askedMs > this.#answeredMs)) {
      const { characters = [], objects = [] } = status ?? {};
      this.things = [...characters.map(characterThing), ...objects.map(objectThing)];
      this.onChange.emit();
    }
  }

  /**
   * @param {Edit} edit
   * @param {boolean} [continues]
   */
  async #edit(edit, continues = false) {
    const entry = { ...edit, before: (continues && this.#history.pop()?.before) || edit.before };
    this.#history.push(entry);
    if (!(await this.#apply(edit))) {
      this.#history = this.#history.filter((other) => other !== entry);
    }
  }

  /** @param {Edit} edit */
  async #apply({ before, after }) {
    const index = this.things.findIndex((thing) => before && keyOf(thing) === keyOf(before));
    this.things.splice(index < 0 ? Infinity : index, 1, ...(after ? [after] : []));
    /* As the next status will, which would else move a button from under the pointer. */
    this.things.sort((a, b) => Number(a.kind === "object") - Number(b.kind === "object"));
    this.choose(after);
    const answer = this.#send({ before, after });
    this.#unanswered.add(answer);
    const isDone = await answer;
    this.#unanswered.delete(answer);
    this.#answeredMs = performance.now();
    if (isDone) {
      this.onEdit.emit({ before, after });
    } else if (before && after) {
      this.#takeBack(after, before);
    }
    return isDone;
  }

  /**
   * Left until the next status, a refused value would be sent again with the next edit.
   * @param {Thing} refused
   * @param {Thing} was
   */
  #takeBack(refused, was) {
    const chosen = this.chosen === refused ? was : this.chosen;
    this.things = this.things.map((thing) => (thing === refused ? was : thing));
    this.choose(chosen);
  }

  /** @param {Edit} edit a new name makes a new thing, and the old one goes only once that is there */
  async #send({ before, after }) {
    const isNew = before?.name !== after?.name;
    return (
      (!after || (await this.#put(after, isNew ? undefined : before))) &&
      (!before || !isNew || (await this.#take(before)))
    );
  }

  /**
   * A character's home goes first, or Reset would lose the edit.
   * @param {Thing} thing
   * @param {Thing} [was] how the daemon has it, if it does
   */
  async #put(thing, was) {
    const { name, x, y, z, yaw, width, height, depth, solid } = thing;
    const session = this.#session;
    if (thing.kind === "object") {
      const box = [x, y, z, ...quaternionOf(thing), width, height, depth];
      return (
        (await session.send(["object", name], ...box)) &&
        (solid === Boolean(was?.solid) || session.send(["object", name, "solid"], Number(solid)))
      );
    }
    return (
      (was !== undefined || (await session.send(["spawn"], name, thing.template ?? ""))) &&
      (await session.send(["character", name, "home"], x, y, z, yaw)) &&
      session.send(["character", name, "place"], x, y, z, yaw)
    );
  }

  /** @param {Thing} thing */
  #take({ kind, name }) {
    return kind === "object"
      ? this.#session.send(["object", name, "remove"])
      : this.#session.send(["remove"], name);
  }
}
