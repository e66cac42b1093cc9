import { command } from "../support/command";
import { countedFile } from "../support/games";
import { expectRefusal, fileOf, fixture, fixturePath, WALL } from "../support/helpers";

test("analyse reports figures, a shortest game and a histogram", async () => {
  const { stdout } = await command(["analyse", fileOf(countedFile(6))]);
  expect(stdout).toContain("mean 6, sd 5.47723, median 4, mode 1");
  expect(stdout).toContain("Ann 54.5455%, Bob 45.4545%");
  expect(stdout).toContain("6 to 6");
  expect(stdout).toMatch(/1-2 +30.6% #{40}\n +3-4 +21.2% #{28}\n/);
});

test("analyze --json takes the rule flags", async () => {
  const { stdout } = await command([
    "analyze",
    fixturePath("milton-bradley.txt"),
    "--dice",
    "2",
    "--json",
  ]);
  expect(Object.keys(JSON.parse(stdout)).join(" ")).toBe(
    "finishProbability mean sd median mode shortest winBySeat stuckSquares",
  );
  expect(JSON.parse(stdout).stuckSquares).toEqual([99]);
});

test("generate prints a classroom board that analyse confirms", async () => {
  const input = (await command(["generate", "--turns", "40", "--seed", "3"])).stdout;
  expect(input).toMatch(/^10\n(\d+ ){15}\d+\n(\d+ ){15}\d+\n$/);
  const { mean } = JSON.parse((await command(["analyse", fileOf(input), "--json"])).stdout);
  expect(Math.abs(mean - 40)).toBeLessThanOrEqual(0.4);
});

test("draw prints the board as the classroom game does", async () => {
  const rows = fixture("classroom.out").split("\n").slice(3, 9);
  expect((await command(["draw", fixturePath("classroom.txt")])).stdout).toBe(
    `${rows.join("\n")}\n`,
  );
});

test("draw --svg numbers each square and starts each jump on its own", async () => {
  const { stdout } = await command(["draw", fileOf("3\n7 2\n3 4"), "--svg"]);
  const numbers = [...stdout.matchAll(/<text x="(\d+)" y="(\d+)">(\d+)/g)];
  const cell = (x, y) => `${Math.floor(x / 60)},${Math.floor(y / 60)}`;
  expect(numbers.map(([, x, y, n]) => `${n}@${cell(x, y)}`).join(" ")).toBe(
    "1@0,2 2@1,2 3@2,2 4@2,1 5@1,1 6@0,1 7@0,0 8@1,0 9@2,0",
  );
  const jumps = [
    ...stdout.matchAll(/class="(\w+)" transform="translate\((.+?),(.+?)\) rotate\((.+?)\)/g),
  ];
  expect(
    jumps.map(([, kind, x, y, angle]) => `${kind}@${cell(x, y)} ${Math.round(angle)}°`),
  ).toEqual(["ladder@2,2 -90°", "snake@0,0 63°"]);
});

test.each([
  [["analyse", fileOf(`6\n${WALL}`)], "this board cannot be won"],
  [["draw", fileOf("101"), "--svg"], "for a picture, the number of squares is 10201"],
  [["generate", "--turns", "0"], "Use a number above 0"],
  [["generate", "--width", "101", "--turns", "50"], "for --turns, the number of squares"],
])("the command in case %# is refused", async (args, message) => {
  expectRefusal(await command(args), message);
});
