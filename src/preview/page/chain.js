// The list of effects, with a card of controls for each.

import { byId, make } from "./common.js";
import { controlRow } from "./controls.js";

/**
 * @typedef {import("./common.js").Effect} Effect
 * @typedef {import("./common.js").Link} Link
 * @typedef {import("./common.js").Param} Param
 * @typedef {{card: Card, param: Param}} Aim The position that dragging on the picture sets.
 */

/** @param {string} key */
const normalized = (key) => key.trim().toLowerCase().replaceAll("_", "-");

/** @param {Param} param */
const isPosition = (param) => param.components === 2 && ["vector", "length"].includes(param.type);

class Card {
  /** @type {Map<string, ReturnType<typeof controlRow>>} */
  rows = new Map();
  /** @type {Map<string, number[] | null>} */
  numbers = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  aimButtons = new Map();
  /** The declarations that the rows were built from. */
  declared = "";
  body = make("div");
  switch = make("input", { type: "checkbox", checked: true, title: "On or off" });

  /**
   * @param {Link} link
   * @param {Chain} chain
   */
  constructor(link, chain) {
    this.link = link;
    this.chain = chain;
    this.up = make("button", { title: "Move up", onclick: () => chain.move(this, -1) }, "↑");
    this.down = make("button", { title: "Move down", onclick: () => chain.move(this, 1) }, "↓");
    const remove = make("button", { title: "Remove", onclick: () => chain.remove(this) }, "×");
    const header = make("header", {}, this.switch, make("h2", {}, link.name), this.up, this.down, remove);
    this.element = make("li", {}, header, this.body);
    this.switch.onchange = () => chain.rearranged();
  }

  /** @param {Param} param */
  indexOf(param) {
    return this.link.settings.findIndex(([key]) => normalized(key) === normalized(param.name));
  }

  /**
   * @param {Param} param
   * @param {string} text
   */
  set(param, text) {
    const [index, { settings }] = [this.indexOf(param), this.link];
    /** @type {[string, string][]} */
    const setting = text ? [[param.name, text]] : [];
    settings.splice(index < 0 ? settings.length : index, 1, ...setting);
    this.chain.onChange();
  }

  /** @param {Effect} effect */
  show(effect) {
    // A setting whose parameter has left the file would have no control to remove it with.
    const isDeclared = (/** @type {string} */ key) =>
      effect.params.some(({ name }) => normalized(name) === normalized(key));
    const orphans = this.link.settings.filter(([key]) => !isDeclared(key)).map(([key]) => key);
    const declared = JSON.stringify([effect.summary, effect.params, orphans]);
    if (declared !== this.declared) {
      this.declared = declared;
      this.build(effect, orphans);
    }
    effect.params.forEach(({ name }, index) => {
      this.numbers.set(name, effect.numbers[index]);
      this.rows.get(name)?.show(effect.numbers[index]);
    });
  }

  /**
   * @param {Effect} effect
   * @param {string[]} orphans
   */
  build(effect, orphans) {
    this.aimButtons.clear();
    this.rows = new Map(effect.params.map((param) => [param.name, this.row(param)]));
    const droppers = orphans.map((name) => {
      const onclick = () => this.set({ name, type: "", default: "", description: "" }, "");
      return make("button", { onclick }, `Drop the unknown ${name}`);
    });
    this.body.replaceChildren(
      make("p", {}, effect.summary),
      ...[...this.rows.values()].map((row) => row.element),
      ...droppers,
    );
    const center = effect.params.find((param) => isPosition(param) && param.name === "center");
    if (center) this.chain.aimAt({ card: this, param: center });
  }

  /** @param {Param} param */
  row(param) {
    let aimButton = null;
    if (isPosition(param)) {
      const isAimed = () => this.chain.aim?.card === this && this.chain.aim.param.name === param.name;
      const onclick = () => this.chain.aimAt(isAimed() ? null : { card: this, param });
      aimButton = make("button", { title: `Set ${param.name} by dragging on the picture`, onclick }, "+");
      this.aimButtons.set(param.name, aimButton);
    }
    return controlRow(param, {
      get: () => this.link.settings[this.indexOf(param)]?.[1],
      set: (text) => this.set(param, text),
      size: () => this.chain.size,
      aimButton,
    });
  }
}

export class Chain {
  /** @type {Card[]} */
  cards = [];
  /** @type {Aim | null} */
  aim = null;
  /** Of the input. */
  size = [1, 1];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The cards that are switched on. */
  active() {
    return this.cards.filter((card) => card.switch.checked);
  }

  /** @param {Link} link */
  add(link) {
    this.cards.push(new Card(link, this));
    this.rearranged();
  }

  /** @param {Card} card */
  remove(card) {
    this.cards.splice(this.cards.indexOf(card), 1);
    this.rearranged();
  }

  /**
   * @param {Card} card
   * @param {number} steps
   */
  move(card, steps) {
    const index = this.cards.indexOf(card);
    this.cards.splice(index + steps, 0, ...this.cards.splice(index, 1));
    this.rearranged();
  }

  rearranged() {
    this.cards.forEach((card, index) => {
      card.up.disabled = index === 0;
      card.down.disabled = index === this.cards.length - 1;
      card.element.classList.toggle("off", !card.switch.checked);
    });
    byId("chain", HTMLElement).replaceChildren(...this.cards.map((card) => card.element));
    this.aimAt(this.aim && this.active().includes(this.aim.card) ? this.aim : null);
  }

  /** @param {Aim | null} aim */
  aimAt(aim) {
    this.aim = aim;
    for (const card of this.cards) {
      card.aimButtons.forEach(
        (button, name) => (button.ariaPressed = String(aim?.card === card && aim.param.name === name)),
      );
    }
    this.onChange();
  }

  /** Where the aimed position lies, as shares of the picture. A length is an offset from the middle. */
  aimedPlace() {
    const numbers = this.aim?.card.numbers.get(this.aim.param.name)?.slice(0, 2);
    const isLength = this.aim?.param.type === "length";
    return numbers?.map((value, axis) => (isLength ? 0.5 + value / this.size[axis] : value));
  }

  /** @param {number[]} place As shares of the picture. */
  dragTo(place) {
    if (!this.aim) return;
    const { card, param } = this.aim;
    const [low, high] = param.range ?? [-Infinity, Infinity];
    const values = place.map((share, axis) =>
      param.type === "length" ? Math.round((share - 0.5) * this.size[axis]) : Number(share.toFixed(3)),
    );
    card.set(param, values.map((value) => Math.min(Math.max(value, low), high)).join(","));
  }
}
