// A course with other rules.

import { B, markEach, marksOf } from "../solutions";
import { answerTo, courseWith, expectEachRuleNamed, firstFinding } from "./otherRules";

test("the course's answer is right, and each other rule is named", () =>
  expectEachRuleNamed({ overshoot: "bounce", onMax: "again", dice: 1, faces: 8 }));

describe("answers that are not built like the course's", () => {
  const withTurn = (turn, more = "") =>
    B(
      "SLGame.ts",
      /this.die.throw\(\);[^]*?say\(`\$\{player\}`\);\n {2}}/,
      () => `${turn} }\n${more}`,
    );
  const ROLL = "// Rolls.\nroll() { this.die.throw(); return this.die.get_face_up(); }";
  const STEP = `${ROLL}\n// Moves.\nstep(p: Player, n: number) { const last = this.board.getLength(), to = p.get_position() + n;
    p.set_position(this.board.move(to > last ? Math.max(1, 2 * last - to) : to, 0)); }`;
  const again = (edit = (code) => code) =>
    withTurn(
      edit(`const start = player.get_position();
        for (let sixes = 0; ; ) {
          const n = this.roll();
          if (n === 6 && ++sixes === 3) { player.set_position(start); break; }
          this.step(player, n);
          if (n !== 6 || player.get_position() === this.board.getLength()) break;
        }
        say(\`\${player}\`);`),
      STEP,
    );
  const edited = (from, to) => again((code) => code.replace(from, () => to));
  const RECURSIVE = withTurn(
    "this.more(player, player.get_position(), 1);",
    `${STEP}\n// One roll.\nmore(p: Player, start: number, count: number) { const n = this.roll();
      if (n === 6 && count === 3) p.set_position(start); else this.step(p, n);
      say(\`\${p}\`);
      if (n === 6 && count < 3 && p.get_position() < this.board.getLength()) this.more(p, start, count + 1); }`,
  );
  const inline = again();
  const [, body] = /go\(player: Player\) {([^]*?) }\n\/\/ Rolls/.exec(inline["SLGame.ts"]);
  inline["SLGame.ts"] = inline["SLGame.ts"].replace(
    "this.go(current);",
    () => `const player = current; ${body}`,
  );

  // prettier-ignore
  const CASES = [
    ["a loop", again()],
    ["recursion, with a line for each move", RECURSIVE],
    ["a line for each move, and one at the end", edited("this.step(player, n);", "this.step(player, n); say(`${player}`);")],
    ["a line before the turn", edited("for (", "say(`${player}`); for (")],
    ["a first turn outside the game's loop", { ...again(), "SLGame.ts": again()["SLGame.ts"].replace("let current = this.one;", "this.go(this.one); let current = this.two;") }],
    ["a third six that can win", edited("if (n === 6 && ++", "if (player.get_position() + n !== this.board.getLength() && n === 6 && ++"), /cancels the turn.*printed \d+\. See the rule "Three in a row"/],
    ["no move at all", edited("this.step(player, n);", "if (Date.now() < 0) this.step(player, n);"), /but the game printed 1\. \(Test board/, 3],
    ["no cancelling", edited("++sixes === 3", "++sixes === 99"), /^Turn \d+: \w+ was on \d+ and threw 6, then 6, then 6, which ends the turn.*"Three in a row"/],
    ["a cancelled turn that keeps its moves", edited("player.set_position(start);", ""), /cancels the turn, so \w+ should be on \d+.*"Three in a row"/],
    ["cancelling to square 1", edited("set_position(start)", "set_position(1)"), /"Three in a row"/],
    ["cancelling at the second six", edited("=== 3", "=== 2"), /threw 6, then 6\. The game then ended the turn.*"Highest roll"/],
    ["another roll after winning", edited(" || player.get_position() === this.board.getLength()", ""), /"Highest roll".*unless they have won/],
    ["no line after a cancelled turn", edited("start); break;", "start); return;"), /printed no line when that turn ended/],
    ["the turn in the game's loop", inline, /written inline, in run|No one function holds/],
  ];

  let results;
  beforeAll(async () => {
    const course = courseWith({ overshoot: "bounce", onMax: "again" });
    results = await markEach(
      CASES.map(([, files]) => files),
      course,
    );
  });

  test.each(CASES.map(([name, , fault, total], i) => [name, i, fault, total]))(
    "%s",
    (_, i, fault, total) => {
      expect(firstFinding(results[i])).toEqual(fault && expect.stringMatching(fault));
      expect(results[i].total).toBe(total ?? (fault ? 8 : 10));
    },
  );
});

test("two dice may be two objects, but not three", async () => {
  const course = courseWith({ dice: 2 });
  const withDice = (count) => {
    const files = answerTo(course);
    const pick = `die = pool[thrown++ % ${count}]!; die.throw();`;
    const pool = `const pool = Array.from({ length: ${count} }, () => new Die()); let thrown = 0;\nconst DICE`;
    return {
      ...files,
      "SLGame.ts": files["SLGame.ts"].replace("die.throw();", pick).replace("const DICE", pool),
    };
  };
  const results = await markEach([withDice(2), withDice(3)], course);
  expect(results.map((result) => marksOf(result).methods)).toEqual([2, 0]);
});
