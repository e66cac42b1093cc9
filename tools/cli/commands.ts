// The commands of `snakes`, with their arguments and help. Each has a file of its name in this folder.

import { createRequire } from "node:module";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { printable } from "../../internal/errors";
import { CHOICES } from "../engine/rules";
import { ownFile } from "../home";

/** Runs the command that these arguments name, and returns its exit status. */
export async function runCommand(args: readonly string[]): Promise<number> {
  const program = new Command("snakes")
    .description("Play, analyse, mark and judge Snakes and Ladders.")
    .version(JSON.parse(ownFile("package.json")).version)
    .addHelpText("after", "\nExample:\n  snakes play examples/basic.txt --seed 1")
    .configureOutput({
      outputError: (text, write) => write(`${printable(text.trim().replace("\n(", " ("))}\n`),
    })
    .exitOverride();
  addPlayersCommands(program);
  addTeachersCommands(program);
  addInterviewersCommands(program);

  let status = 0;
  for (const command of program.commands) {
    command.action(async (...values) => {
      // Load the command's code only now, so that one command does not pay to load the others.
      const { run } = createRequire(__filename)(`./${command.name()}`);
      status = await run(...values);
    });
  }
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    // Commander has already printed its own message, or the help.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    console.error(printable((error as Error).message));
    return 2;
  }
}

function addPlayersCommands(program: Command): void {
  program.commandsGroup("For players and board makers:");

  withRules(
    addCommand(
      program,
      "play [file]",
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
    addCommand(
      program,
      "analyse <file>",
      "Work out exactly how long a game lasts, who is favoured and where a player can get stuck.",
      "analyse examples/milton-bradley.txt --overshoot bounce",
    ),
  )
    .alias("analyze")
    .option("--json", "print the figures as JSON");

  addCommand(
    program,
    "generate",
    "Print a new board on which no jump is left out and nobody can get stuck.",
    "generate --width 10 --snakes 8 --ladders 8 --turns 40 > board.txt",
  )
    .option("--width <n>", "squares in a row", whole, 10)
    .option("--snakes <n>", "number of snakes", whole, 8)
    .option("--ladders <n>", "number of ladders", whole, 8)
    .option("--turns <mean>", "one player's mean turns to finish, met within 1%", positive)
    .option("--seed <n>", "make the same board every time", whole)
    .addOption(layoutOption("the layout to write").default("classroom"));

  addCommand(
    program,
    "draw <file>",
    "Print a board as text, or as a picture.",
    "draw boardConfig.txt --svg > board.svg",
  )
    .option("--svg", "print an SVG picture")
    .addOption(layoutOption());
}

function addTeachersCommands(program: Command): void {
  program.commandsGroup("For teachers:");

  addCommand(
    program,
    "init <dir>",
    "Make a course folder, whose assignment.json sets the names, marks and policies.",
    "init a3",
  ).option("--from <dir>", "copy another course's settings, board, tests and handout");

  addCommand(
    program,
    "handout <dir>",
    "Write the students' starter: the assignment, provided files, skeletons and tests. A DIR that ends in .zip is written as a zip.",
    "handout starter --course a3",
  )
    .addOption(courseOption())
    .option("--answer", "put the course's model answer in place of the skeletons");

  addCommand(
    program,
    "grade [paths...]",
    "Mark one submission, a folder of them, or a Canvas, Moodle, Brightspace or Blackboard download. With --course and no path, mark again whatever is out of date.",
    "grade submissions.zip --csv marks.csv --feedback feedback",
  )
    .addOption(courseOption())
    .option("--no-save", "with --course, try the settings and keep nothing")
    .option("--json", "print the result as JSON")
    .option("--csv <file>", "write a row for each student")
    .option("--feedback <dir>", "write a text file for each student")
    .option("--gradescope <file>", "write Gradescope's results.json, for one submission")
    .option(
      "--no-gate",
      "print the suggested marks even where the gate is closed; nothing saved changes",
    )
    .option(
      "--timeout <seconds>",
      "the processor time that a submission may use (default: 5)",
      positive,
    )
    .option("--single", "treat each path as one submission, whatever it looks like");

  addCommand(
    program,
    "review <dir>",
    "Settle a course's suggested marks on a local page.",
    "review a3 --share 2/4",
  )
    .option("--port <n>", "the port to listen on (default: any free one)", whole)
    .option("--share <part/parts>", "show only one assistant's part of the class");

  addCommand(
    program,
    "settle <dir> <student> [item=mark...]",
    "Record one decision, or answer a question. STUDENT is a name, an LMS id, or anything that the roster knows them by.",
    'settle a3 okaforada turn=1 --adjust -1 --comment "A day late"',
  )
    .option("--adjust <n>", "a penalty or a bonus, in place of any earlier one")
    .option("--comment <text>", "a comment for the student, in place of any earlier one")
    .option("--reopen", "make the student to do again, with their marks and comment kept")
    .option("--keep <n>", "choose between decisions that clash, by the number shown", whole)
    .addOption(
      answerOption("--is <student>", 'say whose work this is, or "nobody" to set it aside'),
    )
    .addOption(
      answerOption(
        "--work <which>",
        "say which work stands: a subfolder's name or an upload's number",
      ).conflicts("is"),
    )
    .addOption(
      answerOption(
        "--send",
        "send the marks of one or more students over the grades that the last export found in the LMS",
      ).conflicts(["is", "work"]),
    );

  addCommand(
    program,
    "export <dir> [gradebook]",
    "Write the marks and feedback that a Canvas, Moodle, Brightspace or Blackboard gradebook does not have yet.",
    "export a3 gradebook.csv --out upload",
  )
    .requiredOption("--out <dir>", "the folder to write to")
    .option("--column <name>", "the assignment's column, if it does not have the course's title")
    .option("--all", "send every mark and all feedback, even over grades that were set in the LMS")
    .option("--not-uploaded", "treat the last export as never made, as you did not upload it")
    .option("--accept-suggestions", "give unsettled students the marker's suggested marks");

  addCommand(
    program,
    "autograder <zip>",
    "Write a Gradescope autograder.",
    "autograder autograder.zip --course a3",
  ).addOption(courseOption());
}

function addInterviewersCommands(program: Command): void {
  program.commandsGroup("For interviewers:");

  withRules(
    addCommand(
      program,
      "judge <command...>",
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
    addCommand(
      program,
      "check <file> <transcript>",
      "Decide whether a printed game is legal on a board. Either file may be -, for standard input.",
      "check examples/basic.txt candidate-output.txt",
    ),
  ).option("--lenient", "read through other wording, and judge only the rules");
}

function addCommand(
  program: Command,
  usage: string,
  description: string,
  example: string,
): Command {
  return program
    .command(usage)
    .description(description)
    .addHelpText("after", `\nExample:\n  snakes ${example}`);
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

function answerOption(flag: string, help: string): Option {
  return new Option(flag, help).conflicts(["adjust", "comment", "reopen", "keep"]);
}

function courseOption(): Option {
  return new Option("--course <dir>", "use the assignment in this course folder");
}
