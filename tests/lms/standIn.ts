// A stand-in for each LMS: its download, its gradebook and its import, as docs/lms.md gives them.

import { parse } from "csv-parse/sync";
import { exported, grade, textsOf, three } from "../course/quick";
import { mapFiles } from "../marker/solutions";

export const PEOPLE = ["Ada", "Bo", "Cy", "Di"];

/** `path` names a file of the ith person's upload, `id` is theirs in a course, and `key` in the gradebook. */
const SYSTEMS = {
  Canvas: {
    path: (i, upload, file, isLate) =>
      `ng${PEOPLE[i].toLowerCase()}${isLate ? "_LATE" : ""}_${101 + i}_${upload}${i}0_${file}`,
    id: (i) => `${101 + i}`,
    key: (i) => ["ID", `${101 + i}`],
    head: "Student,ID,Section,Snakes (44)\nPoints Possible,,,10.00",
    row: (i, grade) => `"Ng, ${PEOPLE[i]}",${101 + i},A,${grade?.toFixed(2) ?? ""}`,
    feedbackFile: (i) => `${101 + i}_`,
  },
  Moodle: {
    path: (i, _, file) => `${PEOPLE[i]} Ng_${i + 1}_assignsubmission_file/${file}`,
    id: (i) => `${i + 1}`,
    key: (i) => ["Identifier", `Participant ${i + 1}`],
    head: "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments",
    row: (i, grade) =>
      `Participant ${i + 1},${PEOPLE[i]} Ng,-,${grade?.toFixed(2) ?? ""},10.00,-,Typed there`,
    feedbackFile: (i) => `${PEOPLE[i]} Ng_${i + 1}_assignsubmission_file_feedback.txt`,
  },
  Brightspace: {
    path: (i, upload, file) =>
      `1${i}-900 - ${PEOPLE[i]} Ng- ${upload} October, 2024 810 AM - ${file}`,
    id: (i) => `1${i}`,
    key: (i) => ["OrgDefinedID", `#004000${i}`],
    head: "OrgDefinedID,Last Name,First Name,Snakes Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
    row: (i, grade) => `#004000${i},Ng,${PEOPLE[i]},${grade ?? ""},#`,
    feedbackFile: (i) => `1${i}-900 - ${PEOPLE[i]} Ng- `,
  },
  Blackboard: {
    path: (i, upload, file) => `Lab3_u${i}_attempt_2024-10-0${upload}-08-10-00_${file}`,
    id: (i) => `u${i}`,
    key: (i) => ["Username", `u${i}`],
    head: "Last Name\tFirst Name\tUsername\tSnakes [Total Pts: 10 Score] |409586",
    row: (i, grade) => `Ng\t${PEOPLE[i]}\tu${i}\t${grade?.toFixed(2) ?? "Needs Grading"}`,
    feedbackFile: (i) => `feedback/u${i}.txt`,
  },
};

export const NAMES = Object.keys(SYSTEMS);

export class Lms {
  /** By person: the grade, when it was last changed, and each text of feedback that they have had. */
  grades = [];
  changed = [];
  feedback = PEOPLE.map(() => []);
  /** Those whose work Canvas labels late, and from whose grade its policy takes 1. */
  late = new Set();
  now = Date.UTC(2026, 11, 1);

  constructor(name, course) {
    Object.assign(this, SYSTEMS[name], { name, course });
  }

  /** Each is a person, and the checks that their work fails. */
  handIn(faults, upload = 1) {
    const files = Object.entries(faults).map(([i, text]) =>
      mapFiles(three(text), (file) => [
        this.path(Number(i), upload, file, this.late.has(Number(i))),
        text,
      ]),
    );
    return grade(this.course, Object.assign({}, ...files));
  }

  set(i, grade) {
    this.grades[i] = grade;
    this.changed[i] = this.now += 5000;
  }

  download() {
    const rows = PEOPLE.map((_, i) => this.row(i, this.grades[i]));
    return { gradebook: [this.head, ...rows].join("\n"), downloaded: (this.now += 5000) };
  }

  /** Gives the export, with the cells and the feedback that it has for each person. */
  async export(options = {}) {
    const done = await exported(this.course, { ...this.download(), ...options });
    const { "gradebook.csv": csv = "", "feedback.zip": zip, ...others } = await textsOf(done.files);
    const table = parse(csv, { columns: true });
    const texts = Object.entries(zip ?? others);
    return {
      ...done,
      csv,
      rows: PEOPLE.map((_, i) => table.find((row) => row[this.key(i)[0]] === this.key(i)[1])),
      texts: PEOPLE.map(
        (_, i) => texts.find(([name]) => name.startsWith(this.feedbackFile(i)))?.[1],
      ),
    };
  }

  /** Takes every cell that it is given, even a blank. Only Moodle skips a grade that has changed since. */
  upload({ rows, texts }) {
    rows.forEach((row, i) => {
      const time = Date.parse(row?.["Last modified (grade)"]);
      if (
        !row ||
        (this.name === "Moodle" && this.changed[i] && !(this.changed[i] <= time + 60_000))
      )
        return;
      const [, cell] = Object.entries(row).find(([heading]) => /^(Snakes|Grade$)/.test(heading));
      this.set(i, cell === "" ? undefined : Number(cell) - Number(this.late.has(i)));
    });
    texts.forEach((text, i) => text && this.feedback[i].push(text));
  }

  async round(options = {}) {
    const done = await this.export(options);
    this.upload(done);
    return done;
  }
}

/** Names the people for whom an export has a row, and those for whom it has feedback. */
export const sentIn = ({ rows, texts }) =>
  [rows, texts].map((all) => PEOPLE.filter((_, i) => all[i]).join(" "));

/** The lines about all the rows that an export held back. */
export const heldIn = ({ lists }) =>
  lists.filter(([heading]) => heading.startsWith("Not sent")).flatMap(([, lines]) => lines);
