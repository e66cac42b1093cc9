import { ownFile } from "../home";

/** Reads a template. `{{key}}` is filled in, and a line that is left empty by that is dropped. */
export function template(name: string, values: Record<string, string> = {}): string {
  return ownFile(`tools/starter/templates/${name}`).replace(
    /^{{(\w+)}}\n|{{(\w+)}}/gm,
    (_, line, key) => (line ? (values[line] && `${values[line]}\n`) || "" : values[key]!),
  );
}
