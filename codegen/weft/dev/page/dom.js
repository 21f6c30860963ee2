// Views describe elements with `h`, and `patch` makes the document match while it keeps the elements that are there,
// and so the focus and the scroll positions. Text only ever becomes a text node or an attribute: nothing is parsed as
// HTML.

/**
 * Attributes by name, apart from these. `on...` is a listener, and `style` is set through the CSS object model, which a
 * Content-Security-Policy allows. `value` and `checked` are properties. `key` tells siblings apart, and `ref` is called
 * with the element after each patch.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{ selector: string, props: Props, children: Child[] }} Description */
/** @typedef {Description | string | number | false | null | undefined | Child[]} Child */

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "title"]);

/** @type {WeakMap<Node, string>} */
const identities = new WeakMap();
/** @type {WeakMap<Element, Props>} */
const applied = new WeakMap();

/**
 * @param {string} selector A tag with any classes, as in "button.primary".
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Description}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children };
}

/** @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  /** @type {(() => void)[]} */
  const refs = [];
  patchChildren(parent, children, refs);
  refs.forEach((call) => call());
}

/**
 * A child without a key is known by its place, in which absent siblings count too.
 * @param {Child[]} children @param {string} prefix @param {Map<string, Description | string>} found
 */
function identify(children, prefix, found) {
  children.forEach((child, place) => {
    if (Array.isArray(child)) {
      identify(child, `${prefix}${place}/`, found);
    } else if (child && typeof child === "object") {
      const identity = `${prefix}${child.selector} ${child.props.key ?? `@${place}`}`;
      found.set(found.has(identity) ? `${identity}@${place}` : identity, child);
    } else if (child || child === 0) {
      found.set(`${prefix}@${place}`, String(child));
    }
  });
  return found;
}

/** @param {Element} parent @param {Child[]} children @param {(() => void)[]} refs */
function patchChildren(parent, children, refs) {
  const wanted = identify(children, "", new Map());
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = identities.get(node) ?? "";
    if (wanted.has(identity)) {
      kept.set(identity, node);
    } else {
      node.remove();
    }
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(child);
    identities.set(node, identity);
    if (node === next) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
    if (typeof child !== "string") {
      patchElement(/** @type {HTMLElement} */ (node), child, refs);
    } else if (node.nodeValue !== child) {
      node.nodeValue = child;
    }
  }
}

/** @param {Description | string} child */
function create(child) {
  if (typeof child === "string") {
    return document.createTextNode(child);
  }
  const [tag] = child.selector.split(".");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/** @param {HTMLElement} element @param {Description} description @param {(() => void)[]} refs */
function patchElement(element, { selector, props, children }, refs) {
  const { key: _key, ref, value, checked, ...now } = props;
  now.class = [...selector.split(".").slice(1), now.class].flat().filter(Boolean).join(" ") || null;
  const before = applied.get(element) ?? {};
  applied.set(element, now);
  for (const name of Object.keys({ ...before, ...now })) {
    if (before[name] !== now[name]) {
      setProp(element, name, now[name], before[name]);
    }
  }
  patchChildren(element, children, refs);
  // These come last, since a select needs its options and a slider its range.
  const control = /** @type {HTMLInputElement} */ (element);
  if (value !== undefined && control.value !== String(value)) {
    setValue(control, String(value));
  }
  if (checked !== undefined) {
    control.checked = checked;
  }
  if (ref) {
    refs.push(() => ref(element));
  }
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} before */
function setProp(element, name, value, before) {
  if (name.startsWith("on")) {
    Reflect.set(element, name, value ?? null);
  } else if (name === "style") {
    for (const property of Object.keys({ ...before, ...value })) {
      if (before?.[property] !== value?.[property]) {
        element.style.setProperty(property, value?.[property] ?? null);
      }
    }
  } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/**
 * Keeps the selection, so that one can type over a value that changes in every frame.
 * @param {HTMLInputElement} control @param {string} text
 */
function setValue(control, text) {
  const { selectionStart: start, selectionEnd: end, value: before } = control;
  control.value = text;
  if (control === document.activeElement && typeof start === "number") {
    control.setSelectionRange(start === before.length ? text.length : start, end === before.length ? text.length : end);
  }
}
