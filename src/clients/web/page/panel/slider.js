import { make, setText } from "./dom.js";

/** For this long after the user has moved it, a slider does not follow the daemon's reports. */
const HOLD_MS = 1200;

/**
 * @param {{label: string, owner?: string, min?: number, max?: number}} options `owner` completes
 *   the label for those who cannot see where it stands
 * @param {(value: number) => Promise<boolean>} onInput gives whether the daemon took the value
 */
export function makeSlider({ label, owner, min = 0, max = 1 }, onInput) {
  const step = 10 ** (Math.round(Math.log10(max - min || 1)) - 2);
  const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}` });
  const readout = make("span", { className: "readout" });
  const element = make(
    "label",
    { className: "slider", title: label },
    make("span", {}, label),
    input,
    readout,
  );
  input.ariaLabel = owner ? `${owner} ${label}` : label;
  let movedMs = -Infinity;
  let reported = min;

  /** @param {number} value */
  const show = (value) => {
    setText(readout, value.toFixed(step < 1 ? 2 : 0));
    input.style.setProperty("--fill", `${(100 * (input.valueAsNumber - min)) / (max - min || 1)}%`);
  };
  const showReported = () => {
    input.value = `${reported}`;
    show(reported);
  };
  input.addEventListener("input", async () => {
    movedMs = performance.now();
    show(input.valueAsNumber);
    if (!(await onInput(input.valueAsNumber))) {
      showReported();
    }
  });

  /** @param {number} value as the daemon has it */
  const report = (value) => {
    reported = value;
    if (performance.now() - movedMs > HOLD_MS && !input.matches(":active")) {
      showReported();
    }
  };
  return { element, report };
}
