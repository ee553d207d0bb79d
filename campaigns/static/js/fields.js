// Reads a form as JSON. A name is a path ("rings.air"), and one that ends in [] or [n] collects a list.
// Fields inside [data-row=path] make one object of the list at that path; a row with its [data-key] empty is left out.
import { all } from "./dom.js";

function valueOf(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (field.value === "" || (["checkbox", "radio"].includes(field.type) && !field.checked)) return undefined;
  if (field.type === "number") return field.valueAsNumber;
  if (field.type === "datetime-local") return new Date(field.value).toISOString();
  return field.closest("[data-json]") ? JSON.parse(field.value) : field.value;
}

function put(target, path, value) {
  const names = path.replace(/\[\d*]$/, "").split(".");
  const last = names.pop();
  const holder = names.reduce((object, name) => (object[name] ??= {}), target);
  if (!path.endsWith("]")) holder[last] = value;
  else (holder[last] ??= []).push(value);
}

const applies = (field) => !field.matches(":disabled") && !field.closest("[hidden]");

export function read(root, into = {}) {
  const row = root.closest("[data-row]");
  for (const field of all("input[name], select[name], textarea[name]", root).filter(applies)) {
    const value = valueOf(field);
    if (field.closest("[data-row]") === row && value !== undefined) put(into, field.name, value);
  }
  for (const each of all("[data-row]", root)) {
    if (each.querySelector("[data-key]").value) put(into, `${each.dataset.row}[]`, read(each));
  }
  return into;
}
