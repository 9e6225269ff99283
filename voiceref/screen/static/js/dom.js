// Views describe the page with h(), and patch() changes only what differs, so focus and typing survive.
// Text only ever becomes text nodes and attribute values: nothing is parsed as markup.

const SVG_TAGS = new Set(["svg", "use", "path"]);
const LIVE_PROPERTIES = ["value", "checked"];
const PROPERTIES = [...LIVE_PROPERTIES, "defaultValue"];
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g; // One in a name would turn the whole line around.
const descriptions = new WeakMap();

/** h("p.quiet", { id: "x" }, "text", child, [more]). Attributes are optional; false and null are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = children[0]?.constructor === Object && !children[0].tag ? children.shift() : {};
  const attributes = { ...given, class: [...classes, given.class].flat().filter(Boolean).join(" ") || null };
  return { tag, attributes, children };
}

export function patch(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = child?.tag ? element(old, child) : text(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

// What is left out still holds its place, as empty text, so that its neighbours are not rebuilt.
function text(old, value) {
  const data = value === false ? "" : String(value ?? "").replace(DIRECTION_MARKS, "");
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(data);
  if (old.data !== data) old.data = data;
  return old;
}

// A new `key` makes a new element, which plays its entrance again.
function element(old, { tag, attributes, children }) {
  const reusable = old?.localName === tag && descriptions.get(old).key === attributes.key;
  const node = reusable ? old : create(tag);
  const before = descriptions.get(node) ?? {};
  descriptions.set(node, attributes);
  patch(node, children);
  for (const name of Object.keys({ ...before, ...attributes })) {
    if (before[name] !== attributes[name] || isStale(node, name)) set(node, name, attributes[name]);
  }
  return node;
}

function create(tag) {
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

// The app may have refused what was entered.
function isStale(node, name) {
  return LIVE_PROPERTIES.includes(name) && node !== document.activeElement;
}

function set(node, name, value) {
  if (name.startsWith("on") || PROPERTIES.includes(name)) node[name] = value ?? "";
  else if (name.startsWith("--")) node.style.setProperty(name, value ?? null);
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else if (name !== "key") node.setAttribute(name, value);
}
