// Screens describe elements with `h`, and `patch` makes the document match. Elements that stay
// keep their focus and do not animate again. Strings only ever become text nodes.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {{ id: string, tag: string, props: Props, children: Child[], node?: Node }} Shape */
/** @typedef {Shape | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, Shape[]>} What each parent was last given. */
const contents = new WeakMap();

/**
 * @param {string} tag such as "button.primary"
 * @param {(Props | Child)[]} given first, if there are any: attributes, `on...` handlers,
 *   `--custom` properties, classes to switch on as `marks`, and a `key` that tells this element
 *   from others with the same tag. Then the children.
 * @returns {Shape}
 */
export function h(tag, ...given) {
  const hasProps = given[0]?.constructor === Object && !("children" in Object(given[0]));
  const { key = tag, marks, ...rest } = /** @type {Props} */ (hasProps ? given.shift() : {});
  const [name, ...classes] = tag.split(".");
  classes.push(...Object.entries(marks ?? {}).flatMap(([mark, on]) => (on ? [mark] : [])));
  const props = { ...rest, class: classes.join(" ") || null };
  return { id: `${name} ${key}`, tag: name, props, children: /** @type {Child[]} */ (given) };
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
 * @param {Child} children
 */
export function patch(parent, children) {
  const last = contents.get(parent) ?? [];
  const spare = [...last];
  const shapes = flatten(children).map((shape) => {
    const place = spare.findIndex((each) => each.id === shape.id);
    return { ...shape, node: draw(parent, shape, place < 0 ? null : spare.splice(place, 1)[0]) };
  });
  contents.set(parent, shapes);
  const nodes = shapes.map((each) => each.node);
  // A browser that translates the page swaps text nodes for its own, which must then stay.
  if (!spare.length && nodes.every((node, n) => node === last[n]?.node)) return;
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @type {(child: Child) => Shape[]} A text becomes a shape with no tag. */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (!child && child !== 0) return [];
  return [typeof child === "object" ? child : { id: `${child}`, tag: "", props: {}, children: [] }];
}

/** @type {(parent: Element, shape: Shape, old: Shape | null) => Node} */
function draw(parent, { id, tag, props, children }, old) {
  if (!tag) return old?.node ?? new Text(id);
  const space = tag === "svg" ? SVG : parent.namespaceURI;
  const element = /** @type {HTMLElement} */ (old?.node ?? document.createElementNS(space, tag));
  patch(element, children);
  for (const name of Object.keys({ ...old?.props, ...props })) {
    const value = props[name];
    if (value === old?.props[name]) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("on") || name === "value") Reflect.set(element, name, value);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** @param {(value: string, field: HTMLInputElement) => void} use what handles a field's event */
export function withValue(use) {
  return (/** @type {{ target: HTMLInputElement }} */ { target }) => use(target.value, target);
}

/**
 * @param {string} tag
 * @param {(form: HTMLFormElement) => void} submit
 * @param {Child[]} children
 */
export function form(tag, submit, ...children) {
  const onsubmit = (/** @type {Event & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    submit(event.target);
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
