// The data files and provided modules that a student's program is run with.

import { ownFile } from "../../home";
import { PROVIDED, providedPath } from "../provided";
import { isSource, type Sources } from "../sources";
import type { Module } from "./child/protocol";

export function providedModules(): Record<string, Module> {
  const imports = { "./SLBoard": providedPath("SLBoard.ts") };
  const modules = PROVIDED.map((name) => {
    const code = ownFile(`dist/marker/${name.replace(/ts$/, "cjs")}`);
    return [providedPath(name), { code, imports, provided: true }];
  });
  return Object.fromEntries(modules);
}

export function dataFilesOf({ files }: Sources): Record<string, string> {
  return Object.fromEntries([...files].filter(([path]) => !isSource(path)));
}
