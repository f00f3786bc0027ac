// Screens describe elements with `h`, and `patch` makes the document match. Elements that stay
// keep their focus and do not animate again. Strings only ever become text nodes.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {{ tag: string, props: Props, children: Child[] }} Shape */
/** @typedef {Shape | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();
/** @type {WeakMap<Element, (Node | string)[]>} What each parent was last given. */
const contents = new WeakMap();

/**
 * @param {string} tag such as "button.primary"
 * @param {Props} props attributes, `on...` handlers, `--custom` properties, and a `key` that
 *   tells this element from others with the same tag
 * @param {Child[]} children
 * @returns {Shape}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const marks = Object.entries(props.marks ?? {}).flatMap(([mark, on]) => (on ? [mark] : []));
  const all = { ...props, marks: null, class: [...classes, ...marks].join(" ") || null };
  return { tag: name, props: { key: tag, ...all }, children };
}

/**
 * @param {string} tag
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Props} props
 */
export function button(tag, label, onclick, props = {}) {
  return h(tag, { type: "button", onclick, ...props }, label);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const [wanted, last] = [flatten(children), contents.get(parent)];
  // A browser that translates the page swaps text nodes for its own, which must then stay.
  const same = (/** @type {Node | string} */ old, /** @type {number} */ n) =>
    typeof old === "string" ? old === wanted[n] : fits(old, wanted[n]);
  if (last?.length === wanted.length && last.every(same)) {
    for (const [n, old] of last.entries())
      if (typeof old !== "string") draw(parent, wanted[n], old);
    return;
  }
  const spare = new Set(parent.childNodes);
  const nodes = wanted.map((child) => {
    const old = [...spare].find((node) => fits(node, child));
    if (old) spare.delete(old);
    return draw(parent, child, old);
  });
  contents.set(
    parent,
    wanted.map((child, n) => (typeof child === "string" ? child : nodes[n])),
  );
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/**
 * @param {Child} child
 * @returns {(Shape | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/**
 * @param {Node} node
 * @param {Shape | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const shape = drawn.get(node);
  return shape?.tag === child.tag && shape.props.key === child.props.key;
}

/**
 * @param {Element} parent
 * @param {Shape | string} child
 * @param {Node | undefined} old
 */
function draw(parent, child, old) {
  if (typeof child === "string") {
    if (old && old.nodeValue !== child) old.nodeValue = child;
    return old ?? new Text(child);
  }
  const space = child.tag === "svg" ? SVG : parent.namespaceURI;
  const element = /** @type {HTMLElement} */ (old ?? document.createElementNS(space, child.tag));
  const before = drawn.get(element)?.props ?? {};
  patch(element, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (name !== "key" && before[name] !== child.props[name]) set(element, name, child.props[name]);
  }
  drawn.set(element, child);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (name.startsWith("on") || name === "value") Reflect.set(element, name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * A handler that is given its input's value.
 * @param {(value: string) => void} use
 */
export function withValue(use) {
  return (/** @type {Event} */ event) => use(/** @type {HTMLInputElement} */ (event.target).value);
}

/**
 * @param {string} tag
 * @param {() => void} submit
 * @param {Child[]} children
 */
export function form(tag, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h(tag, { onsubmit }, children);
}

/**
 * @param {string} tag
 * @param {string[]} lines
 */
export function texts(tag, lines) {
  return lines.map((line) => h(tag, { key: line }, line));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
