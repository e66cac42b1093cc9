import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_SNAKES } from "../course/courses";
import { A, B, within } from "../marker/solutions";
import { command } from "../support/command";
import { folderOf, snakes } from "../support/helpers";

const read = (...path) => readFileSync(join(...path), "utf8");

test("a class gets a table, a CSV and feedback, and the same JSON every time", async () => {
  const cwd = folderOf({
    ...within("class/=1+1_7_assignsubmission_file", A()),
    ...within("class/Bo Ng_8_assignsubmission_file", NO_SNAKES),
    ...within(
      "class/Zoë_9_assignsubmission_file",
      B(
        "SLGame.ts",
        "const game =",
        'throw new Error("\\x1b[2J" + __filename + Math.random() + Date.now()); $&',
      ),
    ),
  });
  const reports = ["--csv", "marks.csv", "--feedback", "class/feedback"];
  const table = await command(["grade", "class", ...reports], { cwd });
  expect(table.status).toBe(0);
  expect(table.stdout).toMatch(/^ +1 +2 +2 +2 +1 +1 +9 {2}Bo Ng$/m);
  expect(table.stdout).toMatch(
    /most students failed\n +1 failed turn: a move that ends on a snake/,
  );
  expect(read(cwd, "marks.csv").split("\n")).toEqual([
    "\ufeffid,lms_id,status,die,player,game,machine_total,suggested_methods,suggested_turn,suggested_docs,total,first_fault,notes",
    "'=1+1,7,marked,1,2,2,5,2,2,1,10,,",
    expect.stringMatching(/^Bo Ng,8,marked,1,2,2,5,2,1,1,9,"Turn \d+: /),
    expect.stringMatching(
      /^Zoë,9,marked,1,2,0,3,,,,3,.*Error: \\u001b\[2J\/marking\/work\/SLGame.ts0\./,
    ),
    "",
  ]);
  expect(readdirSync(join(cwd, "class/feedback"))).toHaveLength(3);
  expect(read(cwd, "class/feedback/Bo Ng.txt")).toMatch(
    /^Marks for Bo Ng: 9 of 10[^]*SLGame.ts:\d+: Turn/,
  );

  // The second is in the marker's own processes, so this also holds the shared ones to those.
  const args = ["grade", "class", "--json", ...reports];
  const [first, second] = [(await command(args, { cwd })).stdout, snakes(args, { cwd }).stdout];
  expect(second).toBe(first);
  const { submissions } = JSON.parse(first);
  expect(submissions).toHaveLength(3);
  expect(submissions[1].items[4]).toEqual({
    id: "turn",
    max: 2,
    marks: 1,
    decidedBy: "person",
    findings: [
      {
        message: expect.stringContaining("snake's head"),
        file: "SLGame.ts",
        line: expect.any(Number),
      },
    ],
  });
});
