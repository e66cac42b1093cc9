// Migrating a course when it is cut short, and in two clones.

import { execFileSync } from "node:child_process";
import fs, { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readClassList } from "../../tools/course/record/classList";
import { command } from "../support/command";
import { folderOf } from "../support/helpers";
import { types } from "../support/sharedMarker";
import { expectSameMarks, migrated, saved } from "./oldCourses";
import { grade } from "./quick";

describe.each([1, 2])("format %i", (format) => {
  test("gives the same marks", () => expectSameMarks(saved(format), format));

  test("a migration that stops at any change to a file is finished by the next", () => {
    const expected = migrated(saved(format));
    let stops = 0;
    for (let left = 0; left <= 0; stops++) {
      const course = saved(format);
      left = stops;
      for (const name of ["writeFileSync", "rmSync"]) {
        const real = fs[name];
        jest.spyOn(fs, name).mockImplementation((...args) => {
          if (left-- > 0) return real(...args);
          throw new Error("stopped");
        });
      }
      try {
        readClassList(course);
      } catch (error) {
        expect(error.message).toBe("stopped");
      }
      jest.restoreAllMocks();
      expect(migrated(course)).toEqual(expected);
    }
    expect(stops).toBeGreaterThan(20);
  });

  test("two clones each migrate, and merge", async () => {
    const git = (cwd, ...args) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.invalid", ...args], {
        cwd,
        stdio: "pipe",
      });
    const commit = (cwd) => [git(cwd, "add", "."), git(cwd, "commit", "-m", "Mark")];
    const [ours, theirs] = [saved(format), folderOf()];
    git(ours, "init");
    commit(ours);
    git(theirs, "clone", ours, ".");
    types.areChecked = true;
    await command(["grade", "--course", ours]);
    await grade(theirs);
    [ours, theirs].forEach(commit);
    git(theirs, "pull", "--no-rebase", "--no-edit");
    writeFileSync(join(theirs, "students/velcy/result.json"), "");
    await expectSameMarks(theirs, format);
  });
});
