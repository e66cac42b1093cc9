// Shows each check of the rubric as a jest test.

import { describeResult } from "../../grader/report/jest";

describeResult(JSON.parse(process.env.SNAKES_RESULT!));
