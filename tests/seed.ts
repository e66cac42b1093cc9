// Seeds Math.random in every test file, so that each run is the same.

import { randomFrom } from "../tools/game/dice";

Math.random = randomFrom(1);
