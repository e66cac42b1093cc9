// The speed and memory of exporting 2,000 students against 200, for each system.

import { join } from "node:path";
import { readIncoming } from "../tools/course/incoming";
import { markCourse } from "../tools/course/markCourse";
import { readClassList } from "../tools/course/record/classList";
import { openCourse } from "../tools/course/record/results";
import { ownFile } from "../tools/home";
import { markAll } from "../tools/marker/mark";
import { STUDENT_FILES } from "./marking";
import { report, reportRatio, run, runWithPeak, SCRATCH, scratchFile, SNAKES } from "./measure";

interface Sample {
  /** The path of a file of the ith student's in a download. */
  readonly path: (i: number, file: string) => string;
  readonly head: string;
  readonly row: (i: number) => string;
}

const SYSTEMS: Record<string, Sample> = {
  Canvas: {
    path: (i, file) => `ngs${i}_${10_000 + i}_${900_000 + i}_${file}`,
    head: "Student,ID,Section,Snakes and Ladders (44)\nPoints Possible,,,10",
    row: (i) => `"Ng, S${i}",${10_000 + i},A,`,
  },
  Moodle: {
    path: (i, file) => `S${i} Ng_${i + 1}_assignsubmission_file/${file}`,
    head: "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)",
    row: (i) =>
      `Participant ${i + 1},S${i} Ng,Submitted - ,,10,Yes,"Tuesday, 24 September 2024, 9:26 PM",-`,
  },
  Brightspace: {
    path: (i, file) => `${i + 1}-900 - S${i} Ng - Sep 24, 2024 926 PM/${file}`,
    head: "OrgDefinedId,Last Name,First Name,Snakes and Ladders Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
    row: (i) => `#${40_000 + i},Ng,S${i},,#`,
  },
  Blackboard: {
    path: (i, file) => `Lab 3_s${i}_attempt_2024-09-24-21-26-05_${file}`,
    head: "Last Name,First Name,Username,Snakes and Ladders [Total Pts: 10 Score] |409586",
    row: (i) => `Ng,S${i},s${i},`,
  },
};

/**
 * Makes a course whose students all handed in the same work. The first is marked, and the others get
 * a copy of that result, since marking 8,000 would take a quarter of an hour.
 */
async function courseOf(system: string, size: number): Promise<string> {
  const [folder, download] = [join(SCRATCH, `${system}-${size}`), `${system}-${size}-download`];
  run([SNAKES, "init", folder]);
  for (let i = 0; i < size; i++)
    for (const file of STUDENT_FILES)
      scratchFile(join(download, SYSTEMS[system]!.path(i, file)), ownFile(file));
  const course = openCourse(folder);
  const reading = { paths: [join(SCRATCH, download)], skip: [] };
  const incoming = await readIncoming(reading, readClassList(folder));
  await markCourse(course, incoming, async (jobs, { onMarked }) => {
    const [result] = await markAll(jobs.slice(0, 1), course);
    for (const job of jobs) onMarked!(result!, job);
  });
  return folder;
}

/** Returns the median of three exports. */
async function measure(system: string, size: number): Promise<{ ms: number; megabytes: number }> {
  const { head, row } = SYSTEMS[system]!;
  const rows = Array.from({ length: size }, (_, i) => row(i));
  const book = scratchFile(`${system}-${size}.csv`, [head, ...rows].join("\n"));
  const folder = await courseOf(system, size);
  const runs = [1, 2, 3].map((n) =>
    runWithPeak([
      SNAKES,
      "export",
      folder,
      book,
      "--accept-suggestions",
      "--out",
      `${folder}-out-${n}`,
    ]),
  );
  if (!runs[0]!.stdout.startsWith(`Sending ${size} marks`)) throw new Error(runs[0]!.stdout);
  return runs.sort((a, b) => a.ms - b.ms)[1]!;
}

export async function exporting(): Promise<void> {
  for (const system of Object.keys(SYSTEMS)) {
    const [few, many] = [await measure(system, 200), await measure(system, 2000)];
    reportRatio(`export to ${system}, 2,000 / 200 students`, many.ms, few.ms, 12);
    report("  its memory for 2,000, MB", many.megabytes, { atMost: 300 }, "");
  }
}
