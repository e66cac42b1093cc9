// A course with other rules.

import { B, markEach, marksOf, MODEL } from "../solutions";
import { answerTo, courseWith, expectEachRuleNamed } from "./otherRules";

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

  const carriedOver = edited("let sixes = 0;", ";");
  carriedOver["SLGame.ts"] = carriedOver["SLGame.ts"]
    .replace("++sixes === 3", "++count % 3 === 0")
    .replace("// One game.", "let count = 0;\n$&");
  const stepping = (from, to) => ({
    ...again(),
    "SLGame.ts": again()["SLGame.ts"].replace(from, to),
  });
  const NO_BOUNCE = ["Math.max(1, 2 * last - to)", "last"];

  /** Each has the checks of `turn` that fail, and the first finding. */
  // prettier-ignore
  const CASES = [
    ["a loop", again(), ""],
    ["recursion, with a line for each move", RECURSIVE, ""],
    ["a line for each move, and one at the end", edited("this.step(player, n);", "this.step(player, n); say(`${player}`);"), ""],
    ["a line before the turn", edited("for (", "say(`${player}`); for ("), ""],
    ["a first turn outside the game's loop", stepping("let current = this.one;", "this.go(this.one); let current = this.two;"), ""],
    ["a count in a field of the player", { ...edited("for (", "player.turns++; for ("), "Player.ts": B()["Player.ts"].replace(/class Player \{/, "$& turns = 0;") }, ""],
    ["no bounce", stepping(...NO_BOUNCE), "overshoot", /on 35 and threw 5.* should be on 32, but the game printed 36.*"Overshoot"/],
    ["a bounce that is one out", stepping("2 * last - to", "2 * last - to - 1"), "overshoot", /was on 35 and threw 5\. A move past the last square bounces back to 32, so/],
    ["a third six that can win", edited("if (n === 6 && ++", "if (player.get_position() + n !== this.board.getLength() && n === 6 && ++"), "third", /cancels the turn.*printed/],
    ["no cancelling", edited("++sixes === 3", "++sixes === 99"), "third", /^Turn 3: Aaron was on 2 and threw 6, then 6, then 6, which ends the turn.*"Three in a row"/],
    ["a cancelled turn that keeps its moves", edited("player.set_position(start);", ""), "third", /cancels the turn, so Aaron should be on 2.*"Three in a row"/],
    ["cancelling to square 1", edited("set_position(start)", "set_position(1)"), "third", /"Three in a row"/],
    ["cancelling at the second six", edited("=== 3", "=== 2"), "third", /threw 6, then 6.*"Three in a row"/],
    ["a count that carries over between turns", carriedOver, "third", /"Three in a row"/],
    ["another roll after winning", edited(" || player.get_position() === this.board.getLength()", ""), "stops", /and so had won, but the game threw the die again/],
    ["no line after a cancelled turn", edited("start); break;", "start); return;"), "printed", /printed no line when that turn ended/],
    ["no bounce, and no line after a cancelled turn", { ...again(), "SLGame.ts": edited("start); break;", "start); return;")["SLGame.ts"].replace(...NO_BOUNCE) }, "overshoot printed", /"Overshoot"/],
    ["the usual game", MODEL(), "overshoot again", /"Overshoot"/],
    ["the turn in the game's loop", inline, "whole", /written inline, in run|No one function holds/],
  ];

  let results;
  beforeAll(async () => {
    const course = { ...courseWith({ overshoot: "bounce", onMax: "again" }), partialCredit: true };
    results = await markEach(
      CASES.map(([, files]) => files),
      course,
    );
  });

  test.each(CASES.map(([name, , rules, finding], i) => [name, rules, finding, i]))(
    "%s fails %j",
    (name, rules, finding, i) => {
      const { items, total, attention } = results[i];
      const failed = items
        .flatMap(({ checks }) => checks)
        .filter(({ status }) => status === "failed");
      expect(failed.map(({ id }) => id.replace("turn.", "")).join(" ")).toBe(rules);
      expect(failed[0]?.findings[0].message).toEqual(finding && expect.stringMatching(finding));
      const lost = rules === "whole" ? 2 : (rules.match(/\w+/g) ?? []).length;
      expect(total).toBe(10 - lost);
      expect(attention.join().includes("plays the usual game")).toBe(name === "the usual game");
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
