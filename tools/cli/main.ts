#!/usr/bin/env node
// The `snakes` command: its arguments and help. Each command's code is loaded only when it runs.

import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { printable } from "../../internal/errors";
import { CHOICES } from "../game/rules";
import { ownFile } from "../home";

const program = new Command("snakes")
  .description("Play, analyse, mark and judge Snakes and Ladders.")
  .version(JSON.parse(ownFile("package.json")).version)
  .addHelpText("after", "\nExample:\n  snakes play examples/basic.txt --seed 1")
  .configureOutput({
    outputError: (text, write) => write(`${printable(text.trim().replace("\n(", " ("))}\n`),
  })
  .exitOverride();

type Load = () => Promise<{ run: (...args: never[]) => number | Promise<number> }>;

/** Adds a command, whose `run` function gets its arguments and options and gives the exit status. */
function command(usage: string, load: Load, description: string, example: string): Command {
  const added = program.command(usage).description(description);
  return added.addHelpText("after", `\nExample:\n  snakes ${example}`).action(async (...args) => {
    const { run } = await load();
    process.exitCode = await run(...(args as never[]));
  });
}

function whole(text: string): number {
  if (/^\s*\d+\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Use a whole number, such as 6.");
}

function positive(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Use a number above 0, such as 12 or 2.5.");
}

function list(text: string): string[] {
  return text.split(",");
}

function choice(flag: string, help: string, choices: readonly string[]): Option {
  return new Option(flag, help).choices(choices);
}

function layoutOption(help = "read the file in this layout (default: detected)"): Option {
  return choice("--layout <name>", help, CHOICES.layout);
}

function withRules(command: Command, layoutHelp?: string): Command {
  return command
    .optionsGroup("Rules (a flag beats the file):")
    .option("--faces <n>", "faces on each die (default: the file's, or 6)", whole)
    .option("--dice <n>", "dice in a roll (default: 1)", whole)
    .addOption(choice("--overshoot <rule>", "a move past the last square", CHOICES.overshoot))
    .addOption(choice("--on-max <rule>", "what the highest roll does", CHOICES.onMax))
    .addOption(choice("--until <who>", "which finisher ends the game", CHOICES.until))
    .option("--players <names>", "names, as in Ann,Bob,Cy", list)
    .addOption(layoutOption(layoutHelp))
    .option("--max-turns <n>", "stop after this many turns (default: 1000000)", whole)
    .optionsGroup("Options:");
}

program.commandsGroup("For players and board makers:");

withRules(
  command(
    "play [file]",
    () => import("./play.js"),
    "Play a game. FILE - is standard input; the default is redirected input, else boardConfig.txt.",
    "play examples/extended.txt --dice 2 --faces 6 --seed 7",
  ),
)
  .option("--seed <n>", "play the same game on every machine", whole)
  .option("--throws <faces>", "script each die's face, as in 2,5,1", (text) =>
    list(text).map(whole),
  )
  .option("--interactive", "take turns at one keyboard, with the board on screen");

withRules(
  command(
    "analyse <file>",
    () => import("./analyse.js"),
    "Work out exactly how long a game lasts, who is favoured and where a player can get stuck.",
    "analyse examples/milton-bradley.txt --overshoot bounce",
  ),
)
  .alias("analyze")
  .option("--json", "print the figures as JSON");

command(
  "generate",
  () => import("./generate.js"),
  "Print a new board on which no jump is left out and nobody can get stuck.",
  "generate --width 10 --snakes 8 --ladders 8 --turns 40 > board.txt",
)
  .option("--width <n>", "squares in a row", whole, 10)
  .option("--snakes <n>", "number of snakes", whole, 8)
  .option("--ladders <n>", "number of ladders", whole, 8)
  .option("--turns <mean>", "one player's mean turns to finish, met within 1%", positive)
  .option("--seed <n>", "make the same board every time", whole)
  .addOption(layoutOption("the layout to write").default("classroom"));

command(
  "draw <file>",
  () => import("./draw.js"),
  "Print a board as text, or as a picture.",
  "draw boardConfig.txt --svg > board.svg",
)
  .option("--svg", "print an SVG picture")
  .addOption(layoutOption());

program.commandsGroup("For teachers:");

function courseOption(): Option {
  return new Option("--course <dir>", "use the assignment in this course folder");
}

command(
  "init <dir>",
  () => import("./init.js"),
  "Make a course folder, whose assignment.json sets the names, marks and policies.",
  "init a3",
);

command(
  "handout <dir>",
  () => import("./handout.js"),
  "Write the students' starter: the assignment, provided files, skeletons and tests. A DIR that ends in .zip is written as a zip.",
  "handout starter --course a3",
)
  .addOption(courseOption())
  .option("--answer", "put the course's model answer in place of the skeletons");

command(
  "grade [paths...]",
  () => import("./grade.js"),
  "Mark one submission, a folder of them, or a Canvas, Moodle, Brightspace or Blackboard download. With --course and no path, mark again whatever is out of date.",
  "grade submissions.zip --csv marks.csv --feedback feedback",
)
  .addOption(courseOption())
  .option("--no-save", "with --course, try the settings and keep nothing")
  .option("--json", "print the result as JSON")
  .option("--csv <file>", "write a row for each student")
  .option("--feedback <dir>", "write a text file for each student")
  .option("--gradescope <file>", "write Gradescope's results.json, for one submission")
  .option("--no-gate", "suggest a person's marks even if die, player or game earned 0")
  .option(
    "--timeout <seconds>",
    "the processor time that a submission may use (default: 5)",
    positive,
  )
  .option("--single", "treat each path as one submission, whatever it looks like");

command(
  "review <dir>",
  () => import("./review.js"),
  "Settle a course's suggested marks on a local page.",
  "review a3 --share 2/4",
)
  .option("--port <n>", "the port to listen on (default: any free one)", whole)
  .option("--share <part/parts>", "show only one assistant's part of the class");

command(
  "settle <dir> <student> [item=mark...]",
  () => import("./settle.js"),
  "Record one decision. STUDENT is a name, an LMS id, or anything that the roster knows them by.",
  'settle a3 okaforada turn=1 --adjust -1 --comment "A day late"',
)
  .option("--adjust <n>", "a penalty or a bonus, in place of any earlier one")
  .option("--comment <text>", "a comment for the student, in place of any earlier one")
  .option("--reopen", "make the student to do again, with their marks and comment kept")
  .option("--keep <n>", "choose between decisions that clash, by the number shown", whole);

command(
  "export <dir> [gradebook]",
  () => import("./export.js"),
  "Fill in a Canvas, Moodle, Brightspace or Blackboard gradebook, and write the feedback that goes back.",
  "export a3 gradebook.csv --out upload",
)
  .requiredOption("--out <dir>", "the folder to write to")
  .option("--column <name>", "the assignment's column, if it is not clear")
  .option("--accept-suggestions", "give unsettled students the marker's suggested marks");

command(
  "autograder <zip>",
  () => import("./autograder.js"),
  "Write a Gradescope autograder.",
  "autograder autograder.zip --course a3",
).addOption(courseOption());

program.commandsGroup("For interviewers:");

withRules(
  command(
    "judge <command...>",
    () => import("./judge.js"),
    "Run a program in any language on many boards, with your own rights, and judge each rule.",
    "judge -- python3 candidate.py",
  ),
  "the format of the program's input and output (default: basic)",
)
  .usage("[options] -- <command...>")
  .option("--json", "print the verdicts as JSON")
  .option("--board-file <name>", "write each board to this file, in a scratch working folder")
  .option("--timeout <seconds>", "how long one run may take (default: 10)", positive);

withRules(
  command(
    "check <file> <transcript>",
    () => import("./check.js"),
    "Decide whether a printed game is legal on a board. Either file may be -, for standard input.",
    "check examples/basic.txt candidate-output.txt",
  ),
).option("--lenient", "read through other wording, and judge only the rules");

// A reader that has had enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
});

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) console.error(printable(error.message));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
