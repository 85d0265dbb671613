// A control for each input and global that the run can use: a slider for a number, a picker for a
// colour, and a field for a text.
import { byId, hex, make, percent } from "./dom.js";
import type { Input, Playback } from "./playback.js";

/** Sets the input from text, as --set does. Gives its number, or nothing if it refuses that. */
type Change = (value: string) => number | undefined;

const WIDEST = 1e15;

/** The least of 1, 2, 5, 10, 20 and so on that reaches the value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 5].find((leading) => leading * power >= value) ?? 10);
}

function showShare(slider: HTMLInputElement): void {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  slider.style.setProperty("--share", percent((slider.valueAsNumber - low) / (high - low)));
}

/** A field for typing any value. `onValue` hears of each that the input takes. */
function exactField(input: Input, text: () => string, change: Change, onValue: (value: number) => void): HTMLInputElement {
  const field = make("input", {
    id: `input-${input.index}`,
    class: "exact",
    value: text(),
    autocomplete: "off",
    spellcheck: "false",
  });
  const enter = (typed: string): void => {
    const value = change(typed.trim());
    if (value !== undefined) onValue(value);
    field.setAttribute("aria-invalid", `${value === undefined}`);
  };
  let before = field.value;
  field.onfocus = () => {
    before = text();
    field.select();
  };
  field.oninput = () => enter(field.value);
  field.onblur = () => {
    if (field.getAttribute("aria-invalid") === "true") {
      enter(before); // on the way to "1,500", it took 1
      enter(field.value); // so that the reason is on show as the text goes
    }
    field.value = text();
    field.removeAttribute("aria-invalid");
  };
  field.onkeydown = ({ key }) => void (key === "Enter" && field.blur());
  return field;
}

/**
 * A script gives no range. The slider spans 0 and twice the first value, or 10 if that is 0. It
 * grows to reach a typed value, and by its two buttons.
 */
function numberControls(input: Input, change: Change): HTMLElement[] {
  let value = input.number;
  const max = 2 * Math.abs(value) || 10;
  const slider = make("input", { type: "range", min: 0, max, "aria-label": input.name });
  const showValue = (): void => {
    const low = Math.min(value, Number(slider.min));
    const high = roundUp(Math.max(Math.abs(value), Number(slider.max)));
    const step = 10 ** (Math.floor(Math.log10(high)) - 2);
    slider.min = `${low < 0 ? -high : 0}`;
    slider.max = `${high}`;
    slider.step = `${high > 10 ? Math.max(step, 1) : step.toFixed(2)}`;
    slider.value = `${value}`;
    showShare(slider);
  };
  const field = exactField(input, () => `${value}`, change, (typed) => {
    value = typed;
    showValue();
  });
  const rangeButton = (sign: string, help: string, widen: () => void): HTMLElement => {
    const button = make("button", { "aria-label": `${help} for ${input.name}`, title: help }, sign);
    button.onclick = () => {
      widen();
      showValue();
    };
    return button;
  };
  const buttons = [
    rangeButton("±", "Negative values", () => (slider.min = "-1")),
    rangeButton("×10", "Ten times the range", () => (slider.max = `${Math.min(10 * Number(slider.max), WIDEST)}`)),
  ];
  slider.oninput = () => {
    value = slider.valueAsNumber;
    change((field.value = slider.value));
    showShare(slider);
  };
  showValue();
  return [field, make("div", { class: "number" }, slider, ...buttons)];
}

function colorControls(input: Input, change: Change): HTMLElement[] {
  let color = input.number >>> 0;
  const text = (): string => `0x${hex(color, 8)}`;
  const picker = make("input", { type: "color", "aria-label": `${input.name}, colour` });
  const alpha = make("input", { type: "range", min: 0, max: 255, "aria-label": `${input.name}, alpha` });
  const showColor = (): void => {
    picker.value = `#${hex(color & 0xffffff, 6)}`;
    alpha.value = `${color >>> 24}`;
    showShare(alpha);
  };
  const field = exactField(input, text, change, (typed) => {
    color = typed >>> 0;
    showColor();
  });
  picker.oninput = alpha.oninput = () => {
    color = parseInt(hex(alpha.valueAsNumber, 2) + picker.value.slice(1), 16);
    change((field.value = text()));
    showShare(alpha);
  };
  showColor();
  return [field, make("div", { class: "color" }, picker, alpha)];
}

function textControls(input: Input, change: Change): HTMLElement[] {
  const rows = Math.min(input.text.split("\n").length + Math.floor(input.text.length / 40), 5);
  const area = make("textarea", { id: `input-${input.index}`, rows, spellcheck: "false" });
  area.value = input.text;
  area.oninput = () => area.setAttribute("aria-invalid", `${change(area.value) === undefined}`);
  return [area];
}

const CONTROLS = { number: numberControls, color: colorControls, text: textControls };

/** Makes the controls anew. `onChange` also gets words for a value that was refused, or "". */
export function showInputs(
  playback: Playback,
  onChange: (input: Input, refusal: string) => void,
): void {
  const inputs = playback.inputs();
  const fields = inputs
    .filter((input) => input.isUsed)
    .map((input) => {
      const change: Change = (value) => {
        const refusal = playback.setInput(input.index, value);
        onChange(input, refusal);
        return refusal ? undefined : playback.inputs()[input.index].number;
      };
      const label = make("label", { for: `input-${input.index}`, title: input.name }, input.name);
      if (input.isGlobal) label.append(make("small", { "aria-hidden": "true" }, "global"));
      return make("div", { class: "field" }, label, ...CONTROLS[input.type](input, change));
    });
  const none = make("p", { class: "none" }, "This event has no inputs.");
  byId("inputs").replaceChildren(...(fields.length ? fields : [none]));
  byId("input-panel").hidden = inputs.length === 0;
  byId("input-panel").parentElement?.classList.toggle("has-inputs", inputs.length > 0);
}
