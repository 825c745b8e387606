// Makes part of the page like a new copy of it, keeping focus, scrolling and half-typed text.

const TYPED = "input[type=text], input[type=number], textarea";
const postponed = new WeakMap();

/** Gives a control the copy that it was spared while it was being typed in. */
export function catchUp(control) {
  if (postponed.has(control)) morph(control, postponed.get(control));
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") || fresh.hasAttribute("data-keep-once")) return;
  const focused = document.activeElement;
  if (old.matches(".control") && old.contains(focused) && focused.matches(TYPED)) {
    focused.ariaInvalid = fresh.querySelector("[aria-invalid]") ? "true" : null;
    postponed.set(old, fresh);
    return;
  }
  postponed.delete(old);
  const { value, checked } = fresh;
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (old.matches("[type=checkbox]")) old.checked = checked;
  else if (old.matches("select")) selectMarked(old);
  else if (old.matches(`${TYPED}, [type=range]`)) old.value = value;
}

function selectMarked(select) {
  const index = select.querySelector("[selected]")?.index ?? 0;
  if (select.selectedIndex !== index) select.selectedIndex = index;
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) {
    if (child.id && !wanted.has(child.id)) child.remove();
  }
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && node.id === child.id);
    if (at < 0) return child;
    const [twin] = spare.splice(at, 1);
    morph(twin, child);
    return twin;
  });
  spare.forEach((node) => node.remove());
  // Moving the focused element would blur it, so all else is put in place round it.
  const anchor = children.findIndex((child) => child.contains(document.activeElement));
  children.forEach((child, place) => {
    if (old.childNodes[place] === child) return;
    if (place === anchor) while (old.childNodes[place] !== child) old.childNodes[place].remove();
    else old.insertBefore(child, old.childNodes[place] ?? null);
  });
}
