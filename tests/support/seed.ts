// Seeds Math.random in every test file, so that each run is the same.

import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

const generator = mersenne(1);
Math.random = () => uniformFloat64(generator);
