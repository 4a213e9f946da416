/** The choices of what the page shows. Each but the sound is kept in its address. */
import { option, setOption } from "../options.js";
import { Signal } from "../signal.js";
import { find } from "./dom.js";

const NARROW = matchMedia("(max-width: 680px)");

/** A button that stays pressed. */
class Toggle {
  onChange = new Signal();
  #button;
  #isKept;

  /**
   * @param {string} name of the button, and of its option
   * @param {boolean} [isKept]
   */
  constructor(name, isKept = true) {
    this.#isKept = isKept;
    this.#button = find(name, HTMLButtonElement);
    this.#button.onclick = () => this.set(!this.isOn);
    if (isKept && option(name) !== undefined) {
      this.#button.ariaPressed = `${option(name) !== "off"}`;
    }
  }

  get isOn() {
    return this.#button.ariaPressed === "true";
  }

  /** @param {boolean} on */
  set(on) {
    if (on !== this.isOn && !this.#button.disabled) {
      this.#button.ariaPressed = `${on}`;
      if (this.#isKept) {
        setOption(this.#button.id, on ? "on" : "off");
      }
      this.onChange.emit();
    }
  }
}

/** A group of radio buttons. */
class Choice {
  /** Also when the user picks the present one again. */
  onChange = new Signal();
  #inputs;

  /** @param {string} name of the buttons, and of their option */
  constructor(name) {
    this.#inputs = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
    for (const input of this.#inputs) {
      input.checked ||= input.value === option(name);
      input.onclick = () => {
        setOption(name, input.value);
        this.onChange.emit();
      };
    }
  }

  /** Empty while there is none. */
  get value() {
    return this.#inputs.find((input) => input.checked)?.value ?? "";
  }

  /** Without telling anyone. */
  set value(value) {
    this.#inputs.forEach((input) => (input.checked = input.value === value));
  }

  /** @param {string} value as if the user had */
  pick(value) {
    this.#inputs.find((input) => input.value === value)?.click();
  }
}

export class Switches {
  tab = new Choice("tab");
  view = new Choice("view");
  picture = new Toggle("picture");
  controls = new Toggle("controls");
  guides = new Toggle("guides");
  skeleton = new Toggle("skeleton");
  /** A browser would not start it without a click. */
  sound = new Toggle("sound", false);

  constructor() {
    const { tab, picture, controls } = this;
    let wasWizard = tab.value === "wizard";
    tab.onChange.listen(() => {
      /* A phone has no room for both the picture and large buttons. */
      if (NARROW.matches && wasWizard !== (tab.value === "wizard")) {
        picture.set(wasWizard);
      }
      wasWizard = tab.value === "wizard";
      find("sections", HTMLElement).scrollTop = 0;
    });
    picture.onChange.listen(() => picture.isOn || controls.set(true));
    controls.onChange.listen(() => controls.isOn || picture.set(true));
    [tab, picture, controls].forEach(({ onChange }) => onChange.listen(() => this.#layOut()));
    this.#layOut();
  }

  #layOut() {
    find("stage", HTMLElement).hidden = !this.picture.isOn;
    find("panel", HTMLElement).hidden = !this.controls.isOn;
    document.body.dataset.tab = this.tab.value;
  }
}
