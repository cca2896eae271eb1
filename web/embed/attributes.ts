// Reads the element's attributes, and refuses what it cannot use by name.

const PANELS = ["bar", "caption", "code", "console", "loop", "timeline"];

/** Templates write a flag that is off as `false`. */
export function flag(element: Element, name: string): boolean {
  return (element.getAttribute(name) ?? "false") !== "false";
}

/** The first of `values` is the default. */
export function choice<Value extends string>(element: Element, name: string, values: [Value, ...Value[]]): Value {
  return among(name, element.getAttribute(name)?.toLowerCase() || values[0], values);
}

/** The panels that `panels` leaves out. */
export function hiddenPanels(element: Element): string[] {
  const named = element.getAttribute("panels")?.match(/[^\s,]+/g) ?? PANELS;
  const shown = named.map((panel) => among("panels", panel, PANELS));
  return PANELS.filter((panel) => !shown.includes(panel));
}

function among<Value extends string>(name: string, value: string, values: Value[]): Value {
  const known = values.find((it) => it === value);
  if (known === undefined) throw new Error(`${name} cannot be "${value}": it takes ${values.join(", ")}.`);
  return known;
}

export async function download(address: string | URL): Promise<string> {
  const failed = (cause: unknown) => Promise.reject(new Error(`${address} could not be loaded (${cause}).`));
  const response = await fetch(address).catch(failed);
  return response.ok ? response.text().catch(failed) : failed(`status ${response.status}`);
}
